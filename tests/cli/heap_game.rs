//! The solver `heap-game`, from a teacher's rule to a page.

use crate::support::{Site, assert_has};

const QUEEN: &str = "heaps = 2\nmax = 20\nmoves = [[1, 0], [0, 1], [1, 1]]\nrepeat = true\n";

/// A site whose game `g` has `keys`, which start on the module's third line.
fn site(keys: &str, page: &str) -> Site {
    let site = Site::new(&["en"]);
    let module = format!("solver = \"heap-game\"\n[input.games.g]\n{keys}\n");
    site.write("content/modules/m.toml", module).write(
        "content/en/m.md",
        format!("+++\ntitle = \"Game\"\n+++\n\n{page}\n"),
    );
    site
}

#[test]
fn a_wrong_guess_shows_its_smallest_counterexample_and_a_winning_move() {
    let guess = |rule: &str| {
        let claim = "[values]\nwrong = 'games.g.rule.disagreements'\n[claims]\nc = 'wrong == 0'";
        let keys = format!("{QUEEN}rule = '{rule}'\n{claim}");
        site(&keys, "[It holds](claim:c).").run("build").exits(1)
    };
    guess("heaps[0] == heaps[1]")
        .says("the smallest counterexample to the rule of `g` is heaps = [1, 1]")
        .says("calls it lost, but the move to [0, 0] wins");
    guess("sum(heaps) == 0").says("[1, 2]: the rule calls it won, but it has no winning move");
}

#[test]
fn nonsense_is_an_error_at_its_line() {
    let moves = [
        ("moves = [[0]]", "takes nothing"),
        ("moves = [[1], [1, 1]]", "has 2 numbers"),
        ("moves = [[-1]]", "adds stones"),
        ("moves = []", "no moves"),
        ("octal = '0.78'", "the digit `8`"),
        ("octal = '4.7'", "takes nothing"),
        ("octal = '77'", "not an octal code"),
        ("octal = '0.00'", "allows no move"),
        ("octal = '0.7'\nmoves = [[1]]", "both"),
        ("heaps = 0\nmoves = [[1]]", "cannot have 0 heaps"),
        ("heaps = 9000000000\nmoves = [[1]]", "limit of 64 heaps"),
        ("repeat = true\noctal = '0.7'", "no `repeat`"),
        ("sums = 41\noctal = '0.7'", "limit of 40 stones"),
        ("sums = 10\noctal = '0.7'", "`max` is 9"),
    ];
    let rules = [
        ("heaps[0] % 2", "true or false"),
        ("heap[0] == 0", "`heap`"),
        ("heaps[1] == 0", "in the rule"),
        ("heaps[0] ==", "in the rule"),
        ("div(1, heaps[0] - 4) == 0", "for heaps = [4]"),
        ("heaps[0] / 2 == 0", "div("),
        ("lists.range(200000).all(n, n >= 0)", "100000 steps"),
    ];
    let sizes = [
        ("max = -1\nmoves = [[1]]", "-1 stones"),
        ("max = 16384\nheaps = 2\nmoves = [[1, 0]]", "2^28 positions"),
        ("max = 200001\noctal = '0.77'", "200000 stones"),
        ("max = 9223372036854775807\nmoves = [[1]]", "past the limit"),
    ];
    let cases = (moves.map(|(keys, says)| (format!("{keys}\nmax = 9"), says)))
        .into_iter()
        .chain(rules.map(|(rule, says)| (format!("rule = '{rule}'\nmax = 9\nmoves = [[1]]"), says)))
        .chain(sizes.map(|(keys, says)| (keys.to_owned(), says)));
    for (keys, message) in cases {
        let run = site(&keys, "").run("build").exits(1);
        run.says("m.toml:3:").says(message);
    }
}

#[test]
fn a_position_or_a_view_that_does_not_fit_its_game_is_refused() {
    let deal = "[input.positions]\np = { game = 'g', heaps = ";
    let cases = [
        ("[1] }", "", "has 1 heap, and the game `g` has 2"),
        ("[1, 21] }", "", "heaps of up to 20"),
        ("[0, 0] }\n[cards.v]\nposition = 'p'", "card", "no move"),
        (
            "[1, 16] }\n[cards.v]\nposition = 'p'\nboard = 'queen'",
            "card",
            "limit of 15",
        ),
        (
            "[1, 1] }\n[figures.v]\nkind = 'grundy'\ngame = 'g'",
            "figure",
            "one heap",
        ),
    ];
    for (rest, view, message) in cases {
        let page = match view {
            "" => String::new(),
            _ => format!("![A view.]({view}:v)"),
        };
        let site = site(&format!("{QUEEN}{deal}{rest}"), &page);
        site.run("build").exits(1).says(message);
    }
}

#[test]
fn a_position_that_several_inputs_hold_is_one_case() {
    let keys = "octal = '0.77'\nmax = 200\nsums = 5\n\
        [input.games.small]\noctal = '.770'\nmax = 9\nrule = 'heaps == [0]'\n\
        [input.positions]\n\
        inside = { game = 'g', heaps = [4, 0, 1] }\noutside = { game = 'g', heaps = [4, 4] }\n\
        [claims]\nc = '''";
    let sums = "games.g.sums.disagreements == 0";
    let both = "positions.inside.normal.lost && positions.outside.normal.lost";
    // There are 19 ways to put up to 5 stones in heaps, and 6 of them are single heaps.
    for (claim, count) in [
        ("games.g.grundy[4] == games.g.grundy[1]".to_owned(), 2),
        (format!("{sums} && {both}"), 20),
        (format!("{sums} && games.small.rule.disagreements == 0"), 23),
        (
            "games.g.period == 12 && games.small.period == null".to_owned(),
            201,
        ),
    ] {
        let site = site(&format!("{keys}{claim}'''"), "[It holds](claim:c).");
        site.run("build").exits(0);
        let page = site.read("public/en/m/index.html").replace('\u{a0}', " ");
        assert_has(&page, &format!("Checked on {count} positions"));
    }
}

#[test]
fn the_manual_s_example_builds_with_its_card_and_figure() {
    let manual = include_str!("../../docs/solvers/heap-game.md");
    let example = |language: &str| {
        let (_, rest) = manual.split_once(&format!("```{language} save=")).unwrap();
        let (_, rest) = rest.split_once('\n').unwrap();
        rest.split_once("```").unwrap().0
    };
    let site = Site::new(&["en"]);
    site.write("content/modules/take.toml", example("toml"))
        .write("content/en/take.md", example("markdown"))
        .run("build --strict")
        .exits(0);
    let page = site.read("public/en/take/index.html");
    assert_has(&page, "Stones that a move may take: 1, 3");
    assert_has(&page, "Period 7, from 0 on");

    site.edit("content/modules/take.toml", "% 7 in [0, 2]", "% 2 == 0");
    let run = site.run("build").exits(1);
    run.says("heaps = [4]: the rule calls it lost, but the move to [0] wins");
}

#[test]
fn an_empty_fact_says_what_to_do() {
    for (keys, name, remedy) in [
        (
            "max = 40\noctal = \"0.07\"",
            "period",
            "try a larger `max` under `[input.games.g]`",
        ),
        (
            "max = 9\nmoves = [[1]]\nrepeat = true",
            "period",
            "grow without end",
        ),
        (
            "max = 9\noctal = \"0.07\"",
            "normal.lost",
            "size(games.g.grundy.filter(v, v == 0))",
        ),
        ("max = 50\nmoves = [[1], [2]]", "exceptions", "=0 none"),
    ] {
        let site = site(keys, &format!("{{{{ games.g.{name} }}}}"));
        site.run("check").exits(1).says(remedy);
    }
}

#[test]
fn a_list_that_may_be_empty_and_the_lost_sizes_of_an_octal_game_can_be_printed() {
    // The values of Dawson's Kayles start 0, 0, 1, 1, 2, 0, 3, 1, 1, 0.
    let keys = "max = 9\noctal = \"0.07\"\n[input.positions]\n\
                won = { game = \"g\", heaps = [3] }\nlost = { game = \"g\", heaps = [5] }\n\
                [values]\nlost_sizes = \"size(games.g.grundy.filter(v, v == 0))\"";
    let page = "{{ lost_sizes }}; {{ positions.won.normal.winning_moves: =0 none }}; \
                {{ positions.lost.normal.winning_moves: =0 none }}.";
    let site = site(keys, page);
    site.run("build --strict").succeeds_cleanly();
    assert_has(&site.read("public/en/m/index.html"), "4; 1; none.");
}

#[test]
fn a_page_cites_the_moves_and_tells_two_rules_for_one_space_apart() {
    let game = "max = 20\nmoves = [[4], [1], [3]]\nrule = 'heaps[0] % 7 in [0, 2]'";
    let keys = format!("{game}\n[input.games.h]\n{game}\n[tables.t]\nkind = 'comparison'");
    let site = site(&keys, "Take {{ games.g.moves: =or }}.\n\n![Rules](table:t)");
    site.run("build --strict").succeeds_cleanly();
    let page = site.read("public/en/m/index.html").replace("</span>", "");
    for part in ["1, 3, or 4", "20 (g)", "20 (h)"] {
        assert_has(&page, part);
    }
}
