//! Turning text into HTML, and our own HTML back into text.

const ENTITIES: [(&str, &str); 5] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&amp;", "&"),
];

/// For HTML that we wrote ourselves, where `<` and `>` stand only in tags.
pub(crate) fn without_tags(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    text.extend(pieces.filter_map(|piece| Some(piece.split_once('>')?.1)));
    text
}

/// The text of HTML that we wrote ourselves, on one line.
pub(crate) fn plain_text(html: &str) -> String {
    let mut text = without_tags(html);
    if text.contains('&') {
        text = ENTITIES.iter().fold(text, |text, (entity, character)| {
            text.replace(entity, character)
        });
    }
    text.trim().replace('\n', " ")
}

/// JSON that cannot end the `<script>` element around it.
pub(crate) fn script_json(value: &serde_json::Value) -> String {
    value.to_string().replace('<', "\\u003c")
}
