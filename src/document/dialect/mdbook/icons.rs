//! Draws Font Awesome's icons, which a chapter writes as `<i class="fas fa-print"></i>`.

use crate::base::diagnostic::Code;
use crate::base::ordering::Order as _;
use crate::document::dialect::icons;
use crate::document::dialect::inlines::Page;
use crate::document::tree::{Icon, Kind, Node, walk_mut};

/// The classes that name a style, by its name.
const STYLES: [(&str, [&str; 2]); 3] = [
    ("regular", ["far", "fa-regular"]),
    ("solid", ["fas", "fa-solid"]),
    ("brands", ["fab", "fa-brands"]),
];

pub(super) fn draw(root: &mut Node, page: &mut dyn Page) {
    walk_mut(&mut root.children, &mut |parent| {
        for at in (1..parent.children.len()).rev() {
            if let Some([start, end]) = parent.children.get(at - 1..=at)
                && matches!((&start.kind, &end.kind), (Kind::RawTag, Kind::RawTag))
                && end.text() == "</i>"
                && let Some(icon) = icon(start, page)
            {
                let location = start.location.through(&end.location);
                let node = Node::leaf(Kind::Icon(icon.into()), location);
                parent.edit_children(|children| drop(children.splice(at - 1..=at, [node])));
            }
        }
    });
}

fn icon(tag: &Node, page: &mut dyn Page) -> Option<Icon> {
    let (_, classes) = tag.text().strip_prefix("<i ")?.split_once("class=")?;
    let classes = Vec::from_iter(classes.split(['"', '\'']).nth(1)?.split_whitespace());
    let is_style = |class: &str| STYLES.iter().any(|it| it.1.contains(&class));
    let names = classes.iter().filter(|it| !is_style(it));
    let names = Vec::from_iter(names.filter_map(|it| it.strip_prefix("fa-")));
    // The style that is asked for comes first, and then any that has the icon.
    let mut styles = STYLES;
    styles.order_by_key(|it| !it.1.iter().any(|class| classes.contains(class)));
    let in_style = |style, name| format!("fontawesome-{style}-{name}");
    let mut all = styles
        .iter()
        .flat_map(|it| names.iter().map(|name| in_style(it.0, name)));
    let Some(picture) = all.find_map(|name| icons::icon(&name)) else {
        let message = format!("Font Awesome has no icon `{}`", names.first()?);
        page.report(tag.location.warning(
            Code::Syntax,
            &message,
            "check its name, or use an image",
        ));
        return None;
    };
    Some(Icon {
        picture,
        label: None,
    })
}
