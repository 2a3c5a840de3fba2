//! 200 pages of five trivial commands, against one plain shell for each page, and against cram.

use std::path::Path;

use crate::measure::{PROOFPRESS, measure, medians, print_costs, print_ratios, program, write};

const PAGES: usize = 200;
const COMMANDS: [(&str, &str); 5] = [
    ("echo one two > words", ""),
    ("cat words", "one two\n"),
    ("tr a-z A-Z < words", "ONE TWO\n"),
    ("expr 1 + 2 + 3", "6\n"),
    ("ls", "words\n"),
];

pub(crate) fn run(root: &Path) {
    let settings =
        "title = \"Blocks\"\nbase_url = \"https://example.org/\"\nlanguages = [\"en\"]\n";
    write(root, "content/site.toml", settings);
    let session =
        String::from_iter(COMMANDS.map(|(command, output)| format!("$ {command}\n{output}")));
    let script = String::from_iter(COMMANDS.map(|(command, _)| format!("{command}\n")));
    let indented = String::from_iter(session.lines().map(|line| format!("  {line}\n")));
    for page in 0..PAGES {
        write(
            root,
            &format!("content/en/{page}.md"),
            &format!("# A page\n\n```console run\n{session}```\n"),
        );
        write(
            root,
            &format!("scripts/{page}.sh"),
            &format!("cd scratch/{page}\n{script}"),
        );
        write(root, &format!("scratch/{page}/words"), "");
        write(root, &format!("cram/{page}.t"), &indented);
    }
    let cram = program("cram");
    let [ours, shells, cram] = medians(|_| {
        [
            measure(root, &[PROOFPRESS, "test"]),
            measure(
                root,
                &[
                    "bash",
                    "-ec",
                    "for script in scripts/*; do bash -e $script; done",
                ],
            ),
            // cram would read the variable that names it as more arguments.
            measure(root, &["env", "-u", "CRAM", &cram, "--shell=bash", "cram"]),
        ]
    });
    let rows = [
        ("`proofpress test`", ours),
        ("plain shells", shells),
        ("cram", cram),
    ];
    print_costs("200 pages of five commands", &rows);
    print_ratios(&[
        (
            "processor, against plain shells",
            ours.processor,
            shells.processor,
        ),
        ("processor, against cram", ours.processor, cram.processor),
    ]);
}
