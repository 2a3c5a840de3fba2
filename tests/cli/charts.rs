//! Charts: their keys, the rule on pairing lists, and the site in `examples/climate`.

use crate::support::{Site, assert_has, assert_lacks};

const MODULE: &str = "content/modules/m.toml";

/// A site whose page shows the figure `f`, which has these keys.
fn site(keys: &str) -> Site {
    let site = Site::new(&["en"]);
    let old = r#"{"runs": [{"team": "Owls", "points": 5}, {"team": "Bees", "points": 6}, {"team": "Cats", "points": 7}],
        "years": [2021, 2022, 2023], "wins": [4, 9, 2], "home": {"wins": [1, 5, 0]}, "away": {"wins": [3, 4, 2], "teams": ["a", "b", "c"]}}"#;
    let made = "year,source,twh,spread\n2019,Coal,30,1\n2020,Coal,,\n2021,Coal,20,2\n2020,Wind,5,1\n2021,Wind,9,\n2022,Wind,12,3\n";
    let module = "data = 'teams.csv'\nfrom.old.data = 'old.json'\nfrom.made.data = 'made.csv'\nfrom.twin.data = 'teams.csv'\n\
                  from.league.module = 'league'\nvalues.ranked = 'rows.sortBy(r, r.points)'\n";
    let league = "data = 'teams.csv'\nvalues.names = 'rows.map(r, r.team)'\nvalues.doubled = 'rows.map(r, r.points * 2)'\n\
                  values.sorted = 'columns.points.sort()'\n";
    site.write(
        "content/modules/teams.csv",
        "team,points,goals\nBees,20,7\nOwls,10,8\nCats,90,3\n",
    )
    .write("content/modules/old.json", old)
    .write("content/modules/made.csv", made)
    .write("content/modules/league.toml", league)
    .write(MODULE, format!("{module}[figures.f]\n{keys}\n"))
    .write(
        "content/en/m.md",
        "# M\n\n![F](figure:f)\n\n{{ @league.names }}\n",
    );
    site
}

/// Builds the chart, and returns its text alternative.
#[track_caller]
fn drawn(keys: &str) -> String {
    let site = site(keys);
    site.run("build --strict").succeeds_cleanly();
    let page = site.read("public/en/m/index.html");
    page.split(['<', '>'])
        .skip_while(|part| *part != "desc")
        .nth(1)
        .unwrap()
        .to_owned()
}

#[test]
fn a_chart_is_drawn_from_the_columns_of_its_rows() {
    let made = "rows = 'made.rows'\nx = 'year'";
    for (keys, expected) in [
        (
            format!("kind = 'lines'\n{made}\ny = 'twh'\nseries = 'source'\nerror = 'spread'\ntrend = true\nguides.cap.y = '2.5'"),
            "year: twh. Coal. 2019: 30 ± 1; 2020: –; 2021: 20 ± 2. Wind. 2020: 5 ± 1; 2021: 9; 2022: 12 ± 3. \
             Trend, Coal: 30.00 → 20.00. Trend, Wind: 5.167 → 12.17. cap: 2.5",
        ),
        (
            "kind = 'heatmap'\nrows = 'made.rows.reverse()'\nx = 'source'\ny = 'year'\nvalue = 'twh'".into(),
            "source: year: twh. 2019. Coal: 30. 2020. Wind: 5; Coal: –. 2021. Wind: 9; Coal: 20. 2022. Wind: 12",
        ),
        (
            "kind = 'area'\nrows = 'ranked'\nx = 'team'\ny = { p = 'points', g = 'goals' }\nstack = true".into(),
            "team. p. Owls: 10; Bees: 20; Cats: 90. g. Owls: 8; Bees: 7; Cats: 3",
        ),
        (
            "kind = 'histogram'\nrows = 'made.rows'\nx = 'twh'\nseries = 'source'\nbins = 2\nx_range = [0, 40]".into(),
            "twh. Coal. 0 – 20: 0; 20 – 40: 2. Wind. 0 – 20: 3; 20 – 40: 0",
        ),
        (
            "kind = 'bars'\nrows = \"rows.groupBy(r, r.team)\"\nx = 'name'\ny = '0.goals'".into(),
            "name: 0.goals. Bees: 7; Owls: 8; Cats: 3",
        ),
    ] {
        assert_eq!(drawn(&keys), expected);
    }
}

#[test]
fn a_key_that_does_not_suit_the_data_stops_at_its_line() {
    for (kind, line, message) in [
        (
            "lines",
            "y_range = [0, 80]",
            "reaches 90.0, which is outside `y_range`",
        ),
        (
            "lines",
            "x_range = [4, 9]",
            "reaches 3, which is outside `x_range`",
        ),
        ("lines", "y_range = [90, 10]", "of which the first is less"),
        ("lines", "y_range = [10, 90, 100]", "has two ends"),
        (
            "lines",
            "x_range = [2020-01-01, 2021-01-01]",
            "has no place on an axis",
        ),
        ("bars", "y_range = [10, 90]", "bars and areas start at zero"),
        ("lines", "stack = true", "this kind of chart has no `stack`"),
        (
            "bars",
            "stack = true\ntrend = true",
            "`trend` would mislead in a stack",
        ),
        (
            "lines",
            "guides.g = { x = '1', y = '2' }",
            "either an `x` or a `y`",
        ),
        (
            "lines",
            "guides.g.y = 'columns.points'",
            "a guide cannot stand at [20,10,90]",
        ),
        (
            "lines",
            "trend = true\nseries = 'team'",
            "two different `x` in every series",
        ),
        ("lines", "series = 'taem'", "did you mean `team`"),
        (
            "lines",
            "error = 'team'",
            "item 0 of `error` is \"Bees\", not a number",
        ),
    ] {
        let site = site(&format!(
            "kind = '{kind}'\nrows = 'rows'\nx = 'goals'\ny = 'points'\n{line}"
        ));
        site.run("check").exits(1).says(message).says("m.toml:12:");
    }
    drawn(
        "kind = 'lines'\nrows = 'rows'\nx = 'goals'\ny = 'points'\nx_range = [3, 8]\ny_range = [10, 90]",
    );
    let stacked = "kind = 'bars'\nrows = 'rows'\nx = 'team'\ny = { a = 'points', b = 'goals' }\ny_range = [0, 90]";
    drawn(stacked);
    site(&format!("{stacked}\nstack = true"))
        .run("check")
        .exits(1)
        .says("reaches 93.0");
}

/// Each slip stops, and the lines that its message offers draw what was meant.
#[test]
fn lists_that_do_not_belong_together_stop_and_the_offered_rows_mend_them() {
    let teams = "team: points. Bees: 20; Owls: 10; Cats: 90";
    let apart = |source: &str, column: &str| {
        format!("made.rows.filter(r, r.source == '{source}').map(r, r.{column})")
    };
    let sources = format!(
        "x = \"{}\"\ny.coal = \"{}\"\ny.wind = \"{}\"",
        apart("Coal", "year"),
        apart("Coal", "twh"),
        apart("Wind", "twh")
    );
    for (keys, reason, mended) in [
        (
            "x = 'columns.team'\ny = 'columns.points.sort()'",
            "their items 0 come from the items 1 and 0 of `rows`",
            teams,
        ),
        (
            "x = 'ranked.map(r, r.team)'\ny = 'rows.map(r, r.points)'",
            "different orders",
            teams,
        ),
        (
            "x = 'columns.team.reverse()'\ny = 'twin.columns.points'",
            "different orders",
            "team: y. Bees: 20; Owls: 10; Cats: 90",
        ),
        (
            "x = 'league.names'\ny = 'league.sorted'",
            "different orders",
            teams,
        ),
        (
            "y = 'columns.points'",
            "the 0, 1, 2, … that stand in for `x`",
            teams,
        ),
        (
            "x = 'columns.team'\ny = { new = 'columns.points', old = 'old.runs.map(r, r.points)' }",
            "the first comes from `old.runs`, and the second from `rows`",
            "team. new. Bees: 20; Owls: 10; Cats: 90. old. Bees: 6; Owls: 5; Cats: 7",
        ),
        (
            &sources,
            "`y.wind` cannot be paired with `x`",
            "year: twh. Coal. 2019: 30; 2020: –; 2021: 20. Wind. 2020: 5; 2021: 9; 2022: 12",
        ),
        (
            "x = 'old.away.teams'\ny = 'old.home.wins'",
            "`old.home.wins`, and the second from `old.away.teams`",
            "x: y. a: 1; b: 5; c: 0",
        ),
        (
            "x = \"['a', 'b', 'c']\"\ny = 'columns.goals'",
            "written out or counted",
            "team: goals. Bees: 7; Owls: 8; Cats: 3",
        ),
        (
            "y = 'old.wins.sort()'",
            "different orders",
            "x: y. 0: 2; 1: 4; 2: 9",
        ),
    ] {
        let stopped = site(&format!("kind = 'bars'\n{keys}"))
            .run("check")
            .exits(1)
            .says(reason);
        let is_offered =
            |line: &&str| line.ends_with('"') && line.starts_with(|c: char| c.is_ascii_lowercase());
        let offered = Vec::from_iter(stopped.stderr.lines().map(str::trim).filter(is_offered));
        assert_eq!(
            drawn(&format!("kind = 'bars'\n{}", offered.join("\n"))),
            mended,
            "{keys}"
        );
    }
}

#[test]
fn lists_from_the_same_rows_or_side_by_side_are_paired() {
    let (teams, ranked) = (
        "Bees: 20; Owls: 10; Cats: 90",
        "Owls: 10; Bees: 20; Cats: 90",
    );
    let groups = "made.rows.groupBy(r, r.source)";
    for (x, y, expected) in [
        ("columns.team", "rows.map(r, r.points)", teams),
        ("columns.team", "twin.columns.points", teams),
        ("columns.team", "{'p': columns.points}", teams),
        ("ranked.map(r, r.team)", "columns.points.sort()", ranked),
        (
            "league.names",
            "league.doubled",
            "Bees: 40; Owls: 20; Cats: 180",
        ),
        (
            "columns.team",
            "columns.team.map(t, old.runs.one(o, o.team == t).points)",
            "Bees: 6; Owls: 5; Cats: 7",
        ),
        (
            "rows.filter(r, r.goals > 5).map(r, r.team)",
            "columns.points.slice(0, 2)",
            "Bees: 20; Owls: 10",
        ),
        (
            "columns.team + ['all']",
            "columns.goals + [sum(columns.goals)]",
            "Bees: 7; Owls: 8; Cats: 3; all: 18",
        ),
        (
            "made.columns.source.distinct()",
            &format!("{groups}.map(k, size({groups}[k]))"),
            "Coal: 3; Wind: 3",
        ),
        (
            "['first', 'last']",
            "[rows[0].goals, rows[2].goals]",
            "first: 7; last: 3",
        ),
        (
            "lists.range(3).map(i, i + 1)",
            "columns.points.sort()",
            "1: 10; 2: 20; 3: 90",
        ),
        ("old.years", "old.wins", "2021: 4; 2022: 9; 2023: 2"),
        (
            "old.years",
            "{'h': old.home.wins, 'a': old.away.wins}",
            "h. 2021: 1; 2022: 5; 2023: 0. a. 2021: 3; 2022: 4; 2023: 2",
        ),
    ] {
        assert_eq!(
            drawn(&format!("kind = 'bars'\nx = \"{x}\"\ny = \"{y}\"")),
            expected
        );
    }
}

#[test]
fn a_line_has_each_x_once() {
    let keys = "x = 'made.columns.year'\ny = 'made.columns.twh'";
    site(&format!("kind = 'lines'\n{keys}"))
        .run("check")
        .exits(1)
        .says("two values for the `x` 2020")
        .says("rows = \"made.rows\"")
        .says("series = \"COLUMN\"");
    drawn(&format!("kind = 'scatter'\n{keys}"));
    drawn(&format!(
        "kind = 'lines'\n{keys}\nseries = 'made.columns.source'"
    ));
}

#[test]
fn an_expression_pairs_lists_by_the_same_rule() {
    let check = |condition: &str| {
        let keys = format!(
            "kind = 'bars'\ny = 'old.wins'\n[claims]\nc = 'lists.range(3).all(i, {condition})'"
        );
        site(&keys).run("check")
    };
    for slip in [
        "columns.points[i] > old.runs[i].points",
        "rows[i].points > ranked[i].goals",
        "columns.points[i] > old.wins[i]",
    ] {
        check(slip)
            .exits(1)
            .says("cannot be paired")
            .says(".one(o, o.KEY == r.KEY)");
    }
    for twin in [
        "columns.points[i] > rows[i].goals",
        "old.wins[i] == old.home.wins[i] + old.away.wins[i]",
        "ranked[i].points == rows.sortBy(r, r.points).map(r, r.points)[i]",
        "columns.points[i] > old.wins[int(i)]",
    ] {
        check(twin).exits(0);
    }
}

/// The numbers are those of Python's `statistics` over the same files.
#[test]
fn the_climate_report_builds_strictly_in_both_languages() {
    let site = Site::copy_of("examples/climate");
    site.run("build --strict").succeeds_cleanly();
    let page = |path: &str| {
        site.read(&format!("public/{path}/index.html"))
            .replace('\u{a0}', " ")
    };
    for (path, text) in [
        ("en/warming", "<title>1959: 316.0 ppm</title>"),
        ("en/warming", "<title>1880: −0.17 °C</title>"),
        ("en/warming", "<title>Trend: −0.08 °C → 0.93 °C</title>"),
        ("en/warming", "accounts for 92%"),
        ("de/warming", "<title>2019: 411,5 ppm</title>"),
        (
            "de/power",
            "2017\nFossile Brennstoffe: 29,3 TWh\nKernenergie: 5,2 TWh\nErneuerbare: 21,9 TWh",
        ),
        ("de/weather", "<title>Feb, 29: 5,0 °C</title>"),
        ("de/weather", ">Okt</text>"),
    ] {
        assert_has(&page(path), text);
    }
    assert_lacks(&page("en/warming"), "<title>1964: 3");
    assert_lacks(&page("de/power"), "</svg>Fossil Fuels");
    assert_has(&page("de/power"), "</svg>Fossile Brennstoffe</li>");
    assert!(site.has("public/modules/co2-concentration.csv"));
}
