//! The card: the tree under each order, and every step of both searches through it.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::AlphaBeta;
use super::blocks::{Blocks, State, Style};
use super::figures::{describe, legend, order_name};
use super::game::{
    Action, Bound, Event, GameTree, Method, Node, Order, Player, ROOT, Rank, Trace, Window,
};
use crate::locale::Language;
use crate::solvers::{Card, SolverError, named};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CardKeys {
    tree: String,
}

/// What the card shows after one press of its button. Values are formatted text, so that JavaScript
/// cannot round them.
#[derive(Serialize)]
struct Frame {
    /// The key of the message in `[alpha-beta.card]`. The fields below are the values that the
    /// message may use.
    #[serde(rename = "say")]
    message: &'static str,
    player: String,
    value: String,
    alpha: String,
    beta: String,
    /// The number of leaves that this step skips.
    count: usize,
    examined: usize,
    /// The node that the search is looking at.
    at: Node,
    changes: Vec<Change>,
}

/// A change to how one node is drawn.
#[derive(Serialize)]
struct Change {
    node: Node,
    /// The node's new state: `open`, `settled`, `cut`, or `skipped` below a cut.
    state: &'static str,
    /// The new label and height of the node's block.
    #[serde(skip_serializing_if = "Option::is_none")]
    block: Option<(String, i32)>,
}

impl CardKeys {
    pub(super) fn export(
        &self,
        solved: &AlphaBeta,
        language: &Language,
    ) -> Result<Card, SolverError> {
        let given = named(&solved.trees, "tree", &self.tree)?.drawable()?;
        let mut views = Vec::new();
        let mut orders = Vec::new();
        for order in Order::ALL {
            let tree = &given.reordered(order);
            let blocks = Blocks::new(tree, Style::FIGURE, language)?;
            let text = describe(tree, language);
            let name = order_name(order, language);
            let svg = blocks.draw(|_| State::Waiting);
            views.push(
                json!({ "name": name, "wide": blocks.is_wide(), "svg": svg.to_html(&name, &text) }),
            );
            let builder = FrameBuilder {
                tree,
                blocks,
                language,
            };
            orders.push(json!({
                "parents": parents(tree),
                "frames": {
                    "minimax": builder.frames(Method::Minimax),
                    "alpha-beta": builder.frames(Method::AlphaBeta),
                },
            }));
        }
        let keys = legend(Method::AlphaBeta, language).into_iter();
        let keys = keys
            .map(|key| json!({ "ink": key.ink.class(), "hollow": key.hollow, "label": key.label }));
        let view = json!({
            "orders": views,
            "legend": keys.collect::<Vec<_>>(),
            "minimax": language.word("alpha-beta.minimax"),
            "examined": language.word("alpha-beta.examined"),
            "none": language.show(0),
            "leaves": language.show(given.leaves()),
        });
        Ok(Card {
            view,
            data: json!({ "orders": orders }),
        })
    }
}

/// Returns the parent of each node, which is `None` for the root.
fn parents(tree: &GameTree) -> Vec<Option<Node>> {
    let below = (0..tree.nodes()).flat_map(|node| tree.children(node).map(move |_| Some(node)));
    std::iter::once(None).chain(below).collect()
}

/// Turns the trace of a search into the frames of the card.
struct FrameBuilder<'a> {
    tree: &'a GameTree,
    blocks: Blocks<'a>,
    language: &'a Language,
}

impl FrameBuilder<'_> {
    fn frames(&self, method: Method) -> Vec<Frame> {
        let trace = Trace::record(self.tree, method);
        let mut frames = vec![self.frame("start", ROOT, Player::Max, Window::OPEN)];
        let mut examined = 0;
        for event in &trace.events {
            if matches!(event.action, Action::Evaluate { child, .. } if self.tree.is_leaf(child)) {
                examined += 1;
            }
            frames.push(Frame {
                examined,
                ..self.step_frame(event, &trace)
            });
        }
        let value = Bound::Exactly(self.tree.rank(ROOT));
        let window = trace.events.last().map_or(Window::OPEN, |last| last.window);
        frames.push(Frame {
            value: self.language.show(trace.outcome.value),
            examined: trace.outcome.visited,
            changes: vec![self.resize(ROOT, "settled", value)],
            ..self.frame("done", ROOT, Player::Max, window)
        });
        frames
    }

    fn step_frame(&self, event: &Event, trace: &Trace) -> Frame {
        let (node, player, window) = (event.node, event.player, event.window);
        match event.action {
            Action::Enter => Frame {
                changes: vec![Change {
                    node,
                    state: "open",
                    block: None,
                }],
                ..self.frame("enter", node, player, window)
            },
            Action::Evaluate {
                child,
                rank,
                improves,
            } => {
                let bound = trace.bounds[child].unwrap_or(Bound::Exactly(rank));
                let message = match (self.tree.is_leaf(child), improves) {
                    (true, true) => "leaf_better",
                    (true, false) => "leaf_no_better",
                    (false, true) => "branch_better",
                    (false, false) => "branch_no_better",
                };
                let mut changes = vec![self.resize(child, "settled", bound)];
                if improves {
                    changes.push(self.resize(node, "open", Bound::Exactly(bound.rank())));
                }
                Frame {
                    value: self.blocks.label(bound),
                    changes,
                    ..self.frame(message, child, player, window)
                }
            }
            Action::Cut { child } => {
                let moves = child + 1..self.tree.children(node).end;
                let skipped = moves.clone().flat_map(|node| self.tree.subtree(node));
                let state = |node| {
                    if moves.contains(&node) {
                        "cut"
                    } else {
                        "skipped"
                    }
                };
                let message = match player {
                    Player::Max => "cut_max",
                    Player::Min => "cut_min",
                };
                Frame {
                    count: moves
                        .clone()
                        .flat_map(|node| self.tree.leaves_under(node))
                        .count(),
                    changes: skipped
                        .map(|node| Change {
                            node,
                            state: state(node),
                            block: None,
                        })
                        .collect(),
                    ..self.frame(message, node, player, window)
                }
            }
        }
    }

    fn frame(&self, message: &'static str, at: Node, player: Player, window: Window) -> Frame {
        let limit = |rank| match rank {
            Rank::MIN => "−∞".to_owned(),
            Rank::MAX => "+∞".to_owned(),
            _ => self.language.show(self.tree.value_of(rank)),
        };
        Frame {
            message,
            player: self.language.word(if player == Player::Max {
                "alpha-beta.max"
            } else {
                "alpha-beta.min"
            }),
            value: String::new(),
            alpha: limit(window.alpha),
            beta: limit(window.beta),
            count: 0,
            examined: 0,
            at,
            changes: Vec::new(),
        }
    }

    fn resize(&self, node: Node, state: &'static str, bound: Bound) -> Change {
        Change {
            node,
            state,
            block: Some((self.blocks.label(bound), self.blocks.height(bound.rank()))),
        }
    }
}
