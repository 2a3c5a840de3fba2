//! The figures that a module can ask for under `[figures.NAME]`.

use serde::Deserialize;

use super::AlphaBeta;
use super::blocks::{Blocks, LEAF_INK, State, Style, ink_of};
use super::facts::{Growth, Orderings, TreeFacts};
use super::game::{GameTree, Method, Node, Order, Player, ROOT, Trace};
use crate::facts::Fact;
use crate::figure::{Chart, Figure, Ink, LegendEntry, Panel, Series};
use crate::locale::Language;
use crate::solvers::{SolverError, named};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum FigureKind {
    /// The tree of blocks after one search.
    Tree {
        tree: String,
        #[serde(default)]
        search: Method,
        #[serde(default)]
        order: Order,
    },
    /// The tree after alpha-beta under each of the three orders.
    Orders { tree: String },
    /// The tree after alpha-beta, without numbers.
    Emblem { tree: String },
    /// How many orderings examine each number of leaves.
    Orderings { orderings: String },
    /// A chart of the leaves examined at each depth.
    Growth { growth: String },
}

impl FigureKind {
    pub(super) fn draw(
        &self,
        solved: &AlphaBeta,
        language: &Language,
    ) -> Result<Figure, SolverError> {
        let drawable = |name| named(&solved.trees, "tree", name)?.drawable();
        match self {
            Self::Tree {
                tree,
                search,
                order,
            } => {
                let panel = search_panel(
                    &drawable(tree)?.reordered(*order),
                    *search,
                    Style::FIGURE,
                    language,
                )?;
                Ok(panel.with_legend(legend(*search, language)))
            }
            Self::Orders { tree } => {
                let facts = named(&solved.trees, "tree", tree)?;
                let panels = Order::ALL
                    .iter()
                    .map(|order| order_panel(facts, *order, language));
                Ok(Figure {
                    panels: panels.collect::<Result<_, _>>()?,
                    legend: legend(Method::AlphaBeta, language),
                })
            }
            Self::Emblem { tree } => {
                Ok(
                    search_panel(drawable(tree)?, Method::AlphaBeta, Style::EMBLEM, language)?
                        .into(),
                )
            }
            Self::Orderings { orderings } => {
                distribution(named(&solved.orderings, "orderings", orderings)?, language)
            }
            Self::Growth { growth } => by_depth(named(&solved.growth, "growth", growth)?, language),
        }
    }
}

pub(super) fn order_name(order: Order, language: &Language) -> String {
    language.word(match order {
        Order::Given => "alpha-beta.given",
        Order::Best => "alpha-beta.best",
        Order::Worst => "alpha-beta.worst",
    })
}

pub(super) fn legend(method: Method, language: &Language) -> Vec<LegendEntry> {
    let key = |ink, hollow, word| LegendEntry::new(ink, hollow, language.word(word));
    let mut keys = vec![
        key(ink_of(Player::Max), false, "alpha-beta.max_key"),
        key(ink_of(Player::Min), false, "alpha-beta.min_key"),
        key(LEAF_INK, false, "alpha-beta.examined_key"),
    ];
    if method == Method::AlphaBeta {
        keys.push(key(Ink::Muted, true, "alpha-beta.skipped_key"));
    }
    keys
}

pub(super) fn describe(tree: &GameTree, language: &Language) -> String {
    let leaves = bracket_notation(tree, ROOT, language);
    language.message("alpha-beta.tree_text", &[("leaves", leaves.into())])
}

/// Writes a tree as its leaves in nested brackets, as in "((3; 12); (2; 4))". Semicolons separate
/// them, because a comma could be read as part of a number.
fn bracket_notation(tree: &GameTree, node: Node, language: &Language) -> String {
    if tree.is_leaf(node) {
        return language.show(tree.value(node));
    }
    let children: Vec<String> = tree
        .children(node)
        .map(|child| bracket_notation(tree, child, language))
        .collect();
    format!("({})", children.join("; "))
}

/// Draws the tree as it stands after a search with `method`.
fn search_panel(
    tree: &GameTree,
    method: Method,
    style: Style,
    language: &Language,
) -> Result<Panel, SolverError> {
    let trace = Trace::record(tree, method);
    let svg = Blocks::new(tree, style, language)?
        .draw(|node| trace.bounds[node].map_or(State::Skipped, State::Settled));
    let mut sentences = vec![
        describe(tree, language),
        language.message(
            "alpha-beta.value_text",
            &[("value", trace.outcome.value.into())],
        ),
    ];
    let skipped = tree
        .leaves_under(ROOT)
        .zip(1_i64..)
        .filter(|(leaf, _)| trace.bounds[*leaf].is_none());
    let places: Vec<Fact> = skipped.map(|(_, place)| place.into()).collect();
    if !places.is_empty() {
        sentences.push(language.message(
            "alpha-beta.skipped_text",
            &[("places", Fact::List(places.into()))],
        ));
    }
    Ok(Panel::new(svg, sentences.join(" ")))
}

/// Draws the tree after alpha-beta under `order`, headed by the number of leaves examined.
fn order_panel(facts: &TreeFacts, order: Order, language: &Language) -> Result<Panel, SolverError> {
    let values = [
        ("order", order_name(order, language).into()),
        ("count", facts.visited.of(order).into()),
        ("total", facts.leaves.into()),
    ];
    let panel = search_panel(
        &facts.drawable()?.reordered(order),
        Method::AlphaBeta,
        Style::FIGURE,
        language,
    )?;
    Ok(panel.headed(language.message("alpha-beta.order_heading", &values)))
}

fn distribution(orderings: &Orderings, language: &Language) -> Result<Figure, SolverError> {
    let range = orderings.fewest..=orderings.most;
    let name = language.word("alpha-beta.orderings");
    let values = orderings.by_visited[range.clone()].iter().copied();
    let chart = Chart {
        x: range.map(Fact::from).collect(),
        series: vec![Series::new(name.clone(), values)],
        x_title: language.word("alpha-beta.examined"),
        y_title: name,
        logarithmic: false,
    };
    Ok(chart.bars(language)?)
}

fn by_depth(growth: &Growth, language: &Language) -> Result<Figure, SolverError> {
    let per_tree = |count: &dyn Fn(&TreeFacts) -> usize| -> Vec<Fact> {
        growth.trees.iter().map(|tree| count(tree).into()).collect()
    };
    let minimax = Series::new(
        language.word("alpha-beta.minimax"),
        per_tree(&|tree| tree.leaves),
    );
    let pruned = [Order::Given, Order::Best].map(|order| {
        Series::new(
            order_name(order, language),
            per_tree(&|tree| tree.visited.of(order)),
        )
    });
    let chart = Chart {
        x: per_tree(&|tree| tree.depth),
        series: std::iter::once(minimax).chain(pruned).collect(),
        x_title: language.word("alpha-beta.depth"),
        y_title: language.word("alpha-beta.examined"),
        logarithmic: true,
    };
    Ok(chart.lines(language)?)
}
