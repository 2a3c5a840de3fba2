//! Copies the shapes and words of merman's SVG, and nothing else.
//!
//! Only the elements and attributes named here get through, so there is no script, link, style or outside resource.
//! Each part gets a class for its role, which `diagram.css` colours for both themes. A colour of the author's stays
//! as far as it can be read in both.

use std::fmt::Write;

use roxmltree::{Document, Node};

use super::ID_START;
use super::masks::unmasked;
use crate::base::colour::{Colour, LEGIBLE};
use crate::base::text::escape;

const GEOMETRY: &str = "d points x y dx dy x1 y1 x2 y2 cx cy r rx ry width height transform \
    viewBox refX refY markerWidth markerHeight markerUnits orient";
/// These are read from `style` or from an attribute.
const LETTERING: &str =
    "font-size font-weight font-style text-anchor text-decoration dominant-baseline";
/// These are read from `style` alone, since merman's own style sheet overrides its attributes.
const STROKES: &str = "stroke-width stroke-dasharray opacity";

/// Each role, with the classes of merman's that have it.
const ROLES: [(&str, &str); 11] = [
    (
        "edge",
        "edge-thickness-normal edge-thickness-thick messageLine0 messageLine1",
    ),
    ("thick", "edge-thickness-thick"),
    (
        "dashed",
        "edge-pattern-dashed edge-pattern-dotted messageLine1 note-edge loopLine",
    ),
    ("guide", "actor-line"),
    ("area", "cluster statediagram-cluster rect"),
    ("note", "note statediagram-note"),
    ("solid", "state-start"),
    ("hollow", "aggregation extension lollipop"),
    ("open", "er"),
    ("backdrop", "background"),
    ("number", "sequenceNumber"),
];

/// The colours of lines and outlines in merman's theme. A shape that is filled with one is a bar or a dot.
const OWN_LINES: [&str; 3] = ["#333333", "#9370DB", "rgb(147, 112, 219)"];
const BLACK: Colour = Colour([0; 3]);
const WHITE: Colour = Colour([255; 3]);
/// The opacity of a colour that has the theme's own words on it.
const TINT: f64 = 0.2;

pub(super) struct Picture {
    pub view_box: [i32; 4],
    pub shapes: String,
    pub had_links: bool,
}

struct Copier<'a> {
    kind: &'a str,
    shapes: String,
    /// The ids of the arrowheads that are used.
    markers: Vec<&'a str>,
}

/// Returns `None` if the SVG has something that cannot be copied, such as an image.
pub(super) fn copy(svg: &str, kind: &str) -> Option<Picture> {
    let document = Document::parse(svg).ok()?;
    let root = document.root_element();
    let mut copier = Copier {
        kind,
        shapes: String::new(),
        markers: Vec::new(),
    };
    copier.children(root)?;
    for (number, id) in copier.markers.clone().into_iter().enumerate() {
        if let Some(marker) = root.descendants().find(|it| it.attribute("id") == Some(id)) {
            copier.marker(marker, number)?;
        }
    }
    let sides: svgtypes::ViewBox = root.attribute("viewBox")?.parse().ok()?;
    Some(Picture {
        view_box: [sides.x, sides.y, sides.w, sides.h].map(|it| it.round() as i32),
        shapes: copier.shapes,
        had_links: root.descendants().any(|it| it.tag_name().name() == "a"),
    })
}

impl<'a> Copier<'a> {
    fn children(&mut self, parent: Node<'a, 'a>) -> Option<()> {
        parent.children().try_for_each(|child| self.node(child))
    }

    fn node(&mut self, node: Node<'a, 'a>) -> Option<()> {
        let name = match node.tag_name().name() {
            "" => {
                self.shapes += &escape(&unmasked(node.text().unwrap_or_default()));
                return Some(());
            }
            "style" | "title" | "desc" | "defs" | "marker" => return Some(()),
            _ if is_unseen(node) => return Some(()),
            "a" => "g",
            name @ ("g" | "text" | "tspan" | "path" | "rect" | "circle" | "ellipse" | "line"
            | "polygon" | "polyline") => name,
            _ => return None,
        };
        // The role goes on a group around the element, so that the author's colours on the element win.
        let (start, roles) = (self.shapes.len(), roles(node));
        if !roles.is_empty() {
            let _ = write!(self.shapes, "<g class=\"{roles}\">");
        }
        let _ = write!(self.shapes, "<{name}");
        self.attributes(node);
        self.colours(node, &roles);
        self.shapes.push('>');
        let opened = self.shapes.len();
        self.children(node)?;
        if self.shapes.len() == opened && matches!(name, "g" | "text" | "tspan") {
            self.shapes.truncate(start);
            return Some(());
        }
        let closing = if roles.is_empty() { "" } else { "</g>" };
        let _ = write!(self.shapes, "</{name}>{closing}");
        Some(())
    }

    fn marker(&mut self, marker: Node<'a, 'a>, number: usize) -> Option<()> {
        let roles = roles(marker);
        let _ = write!(
            self.shapes,
            "<g class=\"diagram-solid {roles}\"><marker id=\"{ID_START}{number}\""
        );
        self.attributes(marker);
        // The head of a coloured arrow has its colour.
        let colour = marker.children().find_map(|it| it.attribute("stroke"));
        if let Some(colour) = colour.and_then(line_colour) {
            self.set("fill", colour);
            self.set("stroke", colour);
        }
        self.shapes.push('>');
        self.children(marker)?;
        self.shapes += "</marker></g>";
        Some(())
    }

    fn set(&mut self, name: &str, value: impl ToString) {
        let _ = write!(self.shapes, " {name}=\"{}\"", escape(&value.to_string()));
    }

    fn attributes(&mut self, node: Node<'a, 'a>) {
        let is_moved = self.is_centred_by_width(node);
        for name in GEOMETRY.split_whitespace() {
            if let Some(value) = geometry(node, name, is_moved) {
                self.set(name, shortened(&value));
            }
        }
        for name in LETTERING.split(' ') {
            let value = style(node, name).or(node.attribute(name));
            let value = value.or_else(|| self.lettering(node, name, is_moved));
            if let Some(value) = value.filter(|it| !matches!(*it, "" | "normal" | "400")) {
                self.set(name, value);
            }
        }
        for name in STROKES.split(' ') {
            if let Some(value) = style(node, name) {
                self.set(name, value);
            }
        }
        for name in ["marker-start", "marker-end"] {
            let url = node.attribute(name).and_then(|it| it.split_once('#'));
            if let Some(id) = url.and_then(|(_, id)| id.strip_suffix(')')) {
                let known = self.markers.iter().position(|it| *it == id);
                let number = known.unwrap_or(self.markers.len());
                self.markers.extend(known.is_none().then_some(id));
                let _ = write!(self.shapes, " {name}=\"url(#{ID_START}{number})\"");
            }
        }
    }

    /// Tells whether merman starts this label half its estimated width to the left. The browser centres it better.
    fn is_centred_by_width(&self, node: Node<'_, '_>) -> bool {
        let is_name = match self.kind {
            "class" => has_class(node, "label-group annotation-group"),
            "state" | "er" => matches!(node.attribute("class"), Some("label" | "label name")),
            _ => false,
        };
        let is_in = |class| node.parent().is_some_and(|it| has_class(it, class));
        is_name && is_in("node") || is_in("edgeLabel")
    }

    /// Returns what merman's style sheet says of an element's letters, on which its layout relies.
    fn lettering(&self, node: Node<'_, '_>, name: &str, is_moved: bool) -> Option<&'static str> {
        let is_title = node.attribute("class")?.ends_with("TitleText");
        match (name, self.kind) {
            ("text-anchor", _) if is_moved || is_title => Some("middle"),
            ("text-anchor", "flowchart") if has_class(node, "node") => Some("middle"),
            ("font-size", "class") if has_class(node, "edgeTerminals") => Some("13"),
            ("font-size", "er") if has_class(node, "edgeLabel") => Some("14"),
            _ => None,
        }
    }

    fn colours(&mut self, node: Node<'_, '_>, roles: &str) {
        let is_note = node.ancestors().any(is_class_note);
        // merman draws many shapes twice: once filled, and once as an outline.
        if node.attribute("stroke-width") == Some("0") {
            self.set("stroke", "none");
        } else if let Some(colour) = style(node, "stroke").and_then(line_colour)
            && !is_note
        {
            self.set("stroke", colour);
        }
        let is_area = roles.contains("area");
        if node.attribute("fill") == Some("none") {
            self.set("fill", "none");
        } else if has_class(node, "note-cluster") {
            self.set("stroke", "none");
        } else if is_area || has_class(node, "node") && !is_note {
            self.fill(node, is_area);
        }
    }

    /// Gives a box the author's colour, and its words one that can be read on it.
    fn fill(&mut self, node: Node<'_, '_>, is_area: bool) {
        let shapes = node.descendants().filter(|it| !it.has_tag_name("text"));
        let written = shapes.filter_map(|it| style(it, "fill")).next();
        let Some((fill, opacity)) = written.or(node.attribute("fill")).and_then(colour) else {
            return;
        };
        self.set("fill", fill);
        if is_area || opacity < 1.0 {
            return self.set("fill-opacity", format!("{:.2}", opacity.min(TINT)));
        }
        let written = node.descendants().find_map(|it| style(it, "color"));
        let wanted = written.and_then(colour).map(|(colour, _)| colour);
        let mut inks = wanted.into_iter().chain([BLACK]);
        let ink = inks.find(|ink| ink.contrast(fill) >= LEGIBLE);
        self.set("color", ink.unwrap_or(WHITE));
    }
}

/// Each kind of diagram shifts an arrow's label in its own way, and some miss the arrow. This centres them all.
fn geometry(node: Node<'_, '_>, name: &str, is_moved: bool) -> Option<String> {
    let value = node.attribute(name)?;
    let is_in_label = || {
        node.ancestors()
            .skip(1)
            .any(|it| has_class(it, "edgeLabel"))
    };
    match name {
        // merman gives these to other shapes too, where they are not valid.
        "width" | "height" if !node.has_tag_name("rect") => None,
        "x1" if !node.has_tag_name("line") => None,
        "transform" if is_moved => Some(format!("translate(0,{}", value.split_once(',')?.1)),
        "transform" if is_in_label() => None,
        "x" if is_in_label() => Some((-width(node) / 2.0).to_string()),
        _ => Some(value.to_owned()),
    }
}

fn width(node: Node<'_, '_>) -> f64 {
    let width = node.attribute("width").and_then(|it| it.parse().ok());
    width.unwrap_or_default()
}

fn is_unseen(node: Node<'_, '_>) -> bool {
    node.has_tag_name("rect") && (width(node) < 1.0 || has_class(node, "text"))
        || node.attribute("stroke-opacity") == Some("0")
        || node.attribute("display") == Some("none")
        || has_class(node, "edge-thickness-invisible")
}

/// A note of a class diagram has merman's colours where an author's would be.
fn is_class_note(node: Node<'_, '_>) -> bool {
    has_class(node, "node") && node.children().any(|it| has_class(it, "noteLabel"))
}

fn roles(node: Node<'_, '_>) -> String {
    // The classes of a box are the author's own, who may well call one `note`.
    let is_box = has_class(node, "node");
    let by_class = ROLES.iter().filter(|it| !is_box && has_class(node, it.1));
    let by_shape = match node.attribute("fill") {
        Some("white") => Some("hollow"),
        Some(fill) if OWN_LINES.contains(&fill) => Some("solid"),
        _ => is_class_note(node).then_some("note"),
    };
    let roles = by_class.map(|it| it.0).chain(by_shape);
    Vec::from_iter(roles.map(|role| format!("diagram-{role}"))).join(" ")
}

/// Tells whether an element has any of these classes.
fn has_class(node: Node<'_, '_>, classes: &str) -> bool {
    let mut own = node.attribute("class").unwrap_or_default().split(' ');
    own.any(|class| classes.split(' ').any(|it| it == class))
}

fn style<'a>(node: Node<'a, '_>, property: &str) -> Option<&'a str> {
    let declarations = node.attribute("style")?.rsplit(';');
    let mut pairs = declarations.filter_map(|it| it.split_once(':'));
    let (_, value) = pairs.find(|(name, _)| name.trim() == property)?;
    Some(value.trim().trim_end_matches("!important").trim_end())
}

pub(super) fn is_bold(weight: &str) -> bool {
    weight.starts_with("bold") || weight.parse().is_ok_and(|number: u32| number > 500)
}

/// Returns a colour with its opacity.
fn colour(written: &str) -> Option<(Colour, f64)> {
    let written = unmasked(written).replace("none", "transparent");
    let it: svgtypes::Color = written.parse().ok()?;
    let opacity = f64::from(it.alpha) / 255.0;
    Some((Colour([it.red, it.green, it.blue]), opacity))
}

/// Returns the author's colour for a line, unless it is so dark or so pale that one of the themes would hide it.
fn line_colour(written: &str) -> Option<Colour> {
    let (colour, _) = colour(written).filter(|_| !OWN_LINES.contains(&written))?;
    (colour.contrast(BLACK) >= 2.0 && colour.contrast(WHITE) >= 1.3).then_some(colour)
}

/// Cuts each number off after its second decimal.
fn shortened(numbers: &str) -> String {
    let mut decimals = None;
    let is_kept = |c: &char| {
        decimals = match c {
            '.' => Some(0),
            '0'..='9' => decimals.map(|count: usize| count + 1),
            _ => None,
        };
        decimals <= Some(2)
    };
    numbers.chars().filter(is_kept).collect()
}
