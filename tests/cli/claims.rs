//! The rules that keep a claim from holding by accident. Each slip stands beside its true twin.

use crate::support::{Site, assert_has};

const MODULE: &str = "content/modules/m.toml";
const PAGE: &str = "content/en/m.md";
/// Ajax and PSV tie for the first place.
const LEAGUE: &str = "team,points,goals\nAZ,60,55\nAjax,71,80\nPSV,71,92\nNEC,41,40\n";

fn league(keys: &str, page: &str) -> Site {
    let site = Site::new(&["en"]);
    site.write("content/modules/m.csv", LEAGUE)
        .write(MODULE, format!("data = 'm.csv'\n{keys}\n"))
        .write(PAGE, page);
    site
}

fn claim(expression: &str) -> Site {
    league(&format!("claims.c = \"{expression}\""), "[So](claim:c).\n")
}

#[test]
fn every_part_of_a_condition_must_be_reached() {
    for (slip, part, remedy) in [
        (
            "rows.all(r, r.points < 80 || r.goals == 1)",
            "r.goals == 1",
            "rows.all(r, r.points < 80)",
        ),
        (
            "rows.all(r, r.points > 80 ? r.goals == 1 : r.goals > 0)",
            "r.goals == 1",
            "rows.all(r, r.goals > 0)",
        ),
        (
            "rows.all(r, !(r.points > 80 && r.goals != 1))",
            "r.goals != 1",
            "rows.all(r, !(r.points > 80))",
        ),
        (
            "!rows.exists(r, r.points > 80 && r.goals != 1)",
            "r.goals != 1",
            "!rows.exists(r, r.points > 80)",
        ),
        (
            "size(rows.filter(r, r.points > 80 && r.goals != 1)) == 0",
            "r.goals != 1",
            "size(rows.filter(r, r.points > 80)) == 0",
        ),
        (
            "!rows.filter(r, r.points > 80).exists(r, r.goals != 1)",
            "r.goals != 1",
            "!(size(rows.filter(r, r.points > 80)) > 0)",
        ),
        (
            "rows.all(a, rows.all(b, a.points < b.points + 50 || a.goals == 1))",
            "a.goals == 1",
            "rows.all(a, rows.all(b, a.points < b.points + 50))",
        ),
    ] {
        let run = claim(slip).run("check").exits(1);
        run.says(&format!("reaches `{part}`"))
            .says(&format!("    {remedy}\n"))
            .says("m.toml:2");
        claim(remedy).run("check --strict").succeeds_cleanly();
    }
    for twin in [
        "rows.all(r, r.points < 70 || r.goals > 70)",
        "!rows.exists(r, r.points > 70 && r.goals < 70)",
        "rows.exists(r, r.points > 0 || r.goals == 1)",
        "!rows.all(r, r.points > 80 && r.goals == 1)",
        "rows.all(r, (has(r.goals) ? r.goals : 0) > 0)",
        "rows.all(a, rows.all(b, a.points <= b.points || a.goals > b.goals))",
        "rows.all(a, rows.exists(b, b.points > 0 || b.goals == a.goals))",
    ] {
        claim(twin).run("check --strict").succeeds_cleanly();
    }
}

#[test]
fn a_condition_is_held_to_that_through_values_but_only_for_a_claim() {
    let values = "values.ok = 'rows.all(r, r.points < 80 || r.goals == 1)'\nvalues.same = 'ok'";
    league(values, "{{ ok }}\n")
        .run("check --strict")
        .succeeds_cleanly();
    let claimed = league(&format!("{values}\nclaims.c = 'same'"), "[So](claim:c).\n");
    claimed
        .run("check")
        .exits(1)
        .says("m.toml:2:43")
        .says("reaches `r.goals == 1`");
}

#[test]
fn a_constant_in_a_claims_words_must_be_in_its_expression() {
    let site = |expression: &str, page: &str| {
        let values = "values.limit = '75'\nvalues.ok = 'rows.all(r, r.points < 75)'";
        league(&format!("{values}\nclaims.c = \"{expression}\""), page)
    };
    for page in [
        "[below {{ 75 }}](claim:c)",
        "[below **{{ \"75\" }}**](claim:c)",
        "[below $\\fact{75}$](claim:@m.c)",
        "[below {{ limit }}](claim:c)",
        "+++\nclaims.c = 'Below {{ 75: point / points }}'\n+++\n[So](claim:c)",
    ] {
        let run = site("rows.all(r, r.points < 80)", page)
            .run("check")
            .exits(1);
        run.says("which the claim `")
            .says("does not check: rows.all(r, r.points < 80)")
            .says(PAGE);
        for twin in [
            "rows.all(r, r.points < 75.0)",
            "rows.all(r, r.points < limit)",
            "ok",
        ] {
            site(twin, page).run("check --strict").succeeds_cleanly();
        }
    }
    for (expression, page) in [
        ("rows[3].points / 71.0 < 0.58", "[under {{ 58 }}%](claim:c)"),
        (
            "rows[3].points - rows[0].points == -19",
            "[{{ 19 }} fewer](claim:c)",
        ),
        (
            "rows.all(r, r.team != 'Schalke 04')",
            "[no {{ \"Schalke 04\" }}](claim:c)",
        ),
        (
            "ok",
            "In {{ 2024 }}, [none had more than {{ rows.1.points }}](claim:c)",
        ),
    ] {
        site(expression, page)
            .run("check --strict")
            .succeeds_cleanly();
    }
}

#[test]
fn an_item_taken_by_its_rank_must_not_tie() {
    let site = |expression: &str| {
        let ranked = "values.ranked = 'rows.sortBy(r, -r.points)'";
        league(
            &format!("values.v = \"{expression}\"\n{ranked}"),
            "{{ v }}\n",
        )
    };
    for slip in [
        "rows.sortBy(r, -r.points)[0].team",
        "rows.sortBy(r, r.points).last().team",
        "rows.sortBy(r, r.points).reverse().map(r, r.team)[1]",
        "rows.maxBy(r, r.points).team",
        "rows.minBy(r, -r.points * 0.1).team",
        "rows.maxBy(r, [r.points, r.goals > 0]).team",
        "ranked[0].team",
        "([rows[0]] + ranked)[1].team",
        "[ranked, rows].flatten()[1].team",
        "ranked.groupBy(r, r.goals > 50)[true][0].team",
        "ranked.filter(r, r.goals > 50).slice(0, 1).map(r, r.team)",
        "ranked.slice(1, 3).map(r, r.team)",
        "{'all': ranked}.all[0].team",
        "ranked.sortBy(r, r.goals > 70).last().team",
    ] {
        let run = site(slip).run("check").exits(1);
        run.says("one of two that tie")
            .says("\"Ajax\"")
            .says("\"PSV\"")
            .says(".OTHER])");
    }
    for (twin, expected) in [
        ("ranked[2].team", "AZ"),
        ("([rows[0]] + ranked)[0].team", "AZ"),
        ("(ranked + rows)[5].team", "Ajax"),
        ("ranked.groupBy(r, r.goals > 90)[false][0].team", "Ajax"),
        ("rows.minBy(r, r.points).team", "NEC"),
        ("string(rows.maxBy(r, r.points).points)", "71"),
        ("string(columns.points.sort().last())", "71"),
        ("ranked.slice(0, 2).map(r, r.team).join()", "AjaxPSV"),
        ("ranked.filter(r, r.goals < 90)[0].team", "Ajax"),
        ("rows.maxBy(r, [r.points, r.goals]).team", "PSV"),
        (
            "rows.sortBy(r, -r.goals).sortBy(r, -r.points)[0].team",
            "PSV",
        ),
        (
            "rows.filter(r, -r.points == math.least(rows.map(r, -r.points))).map(r, r.team).join()",
            "AjaxPSV",
        ),
    ] {
        assert_eq!(
            site(twin).run("facts m --json").succeeds_cleanly().json()["v"],
            expected,
            "{twin}"
        );
    }
}

#[test]
fn the_help_for_a_tie_has_a_line_that_prints_all_the_leaders() {
    let leaders = "rows.filter(r, r.points == math.greatest(rows.map(r, r.points))).map(r, r.team)";
    let tied = league("values.v = 'rows.maxBy(r, r.points).team'", "{{ v }}");
    tied.run("check").exits(1).says(&format!("    {leaders}\n"));
    let site = league(&format!("values.v = '{leaders}'"), "{{ v }}");
    site.run("build --strict").succeeds_cleanly();
    assert_has(&site.read("public/en/m/index.html"), "Ajax and PSV");
}

#[test]
fn natural_on_a_number_points_to_the_setting_for_text() {
    let site = league("values.v = 'rows.sortBy(r, natural(r.goals))'", "Text");
    site.run("check").exits(1).says("`csv.text = ");
}

#[test]
fn a_tie_is_known_to_placeholders_and_to_other_modules() {
    let values = "values.ranked = 'rows.sortBy(r, -r.points)'\n\
                  values.goals = { value = 'ranked.map(r, r.goals)', digits = 1 }";
    for page in ["{{ ranked.0.team }}", "{{ goals.1 }}"] {
        league(values, page)
            .run("check")
            .exits(1)
            .says("that tie")
            .says(PAGE);
    }
    let site = league(
        values,
        "{{ ranked.0.points }} {{ ranked.2.team }} {{ goals }}",
    );
    site.run("check --strict").succeeds_cleanly();
    site.write(
        "content/modules/b.toml",
        "from.m.module = 'm'\nvalues.v = 'm.ranked[0].team'\n",
    )
    .write("content/en/b.md", "{{ v }}");
    site.run("check").exits(1).says("that tie").says("b.toml:2");
}

#[test]
fn the_noise_of_fractions_decides_no_claim_and_is_not_printed() {
    claim("rows[0].points / 600.0 + 0.2 > 0.3")
        .run("check")
        .exits(1)
        .says("is false");
    claim("rows[0].points / 600.0 * 3 == 0.3")
        .run("check --strict")
        .succeeds_cleanly();
    let site = league("values.v = 'rows[0].points / 600.0 * 3'", "Is {{ v }}!");
    site.run("build --strict").succeeds_cleanly();
    assert_has(&site.read("public/en/m/index.html"), "Is 0.3!");
}

#[test]
fn a_false_equality_shows_where_long_values_differ() {
    let long = "lists.range(99).map(n, 'word').join(' ')";
    claim(&format!("{long} + rows[1].team == {long} + rows[0].team"))
        .run("check")
        .exits(1)
        .says("first differ at character 496: \"…word word word wordAjax\" and \"…word word word wordAZ\"");
    claim("lists.range(99) + columns.goals == lists.range(99) + [55, 80, 93, 40]")
        .run("check")
        .exits(1)
        .says("first differ at `[101]`: 92 and 93");
}

#[test]
fn a_share_that_only_rounds_to_all_gets_a_warning() {
    let share = |share: &str| {
        league(
            &format!("values.v = {{ value = '{share}', format = 'percent', digits = 0 }}"),
            "{{ v }}",
        )
    };
    share("0.9996")
        .run("check --strict")
        .exits(1)
        .says("0.9996 prints as 100%");
    for twin in ["1.0", "0.994", "0.1 * 3 / 0.3"] {
        share(twin).run("check --strict").succeeds_cleanly();
    }
}

#[test]
fn four_digits_are_grouped_only_beside_longer_numbers_or_on_request() {
    let site = league(
        "values.year = 'rows[0].year'\nvalues.count = { value = 'rows[0].tons', format = 'grouped' }\ntables.t.rows = 'rows'",
        "Since {{ year }}, {{ count }} of {{ rows.1.tons }}.\n\n![T](table:t)\n",
    );
    site.write(
        "content/modules/m.csv",
        "year,tons\n1959,4800\n2024,12500\n",
    );
    site.run("build --strict").succeeds_cleanly();
    for part in ["Since 1959, 4,800 of 12,500.", ">2024<", ">4,800<"] {
        assert_has(&site.read("public/en/m/index.html"), part);
    }
}
