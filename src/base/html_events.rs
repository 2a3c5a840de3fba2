//! Reads HTML as a stream of tags, attributes and text.

use std::convert::Infallible;

use html5gum::emitters::callback::CallbackEmitter;
pub(crate) use html5gum::emitters::callback::CallbackEvent as Event;
use html5gum::{DefaultEmitter, Emitter, ForwardingEmitter, Span, Token, Tokenizer};

/// Calls `visit` for each event of `html`. It is not generic, since the tokenizer is large and
/// would be compiled again for each caller.
pub(crate) fn read(html: &[u8], visit: &mut dyn FnMut(Event<'_>)) {
    let mut emitter = CallbackEmitter::new(|event: Event<'_>, _: Span<()>| -> Option<Infallible> {
        visit(event);
        None
    });
    emitter.naively_switch_states(true);
    let Ok(()) = Tokenizer::new_with_emitter(html, Lenient(emitter)).finish();
}

/// Tells the tokenizer not to look for invalid characters, which would take half its time.
struct Lenient<E>(E);

impl<E: Emitter> ForwardingEmitter for Lenient<E> {
    type Token = E::Token;

    fn inner(&mut self) -> &mut impl Emitter<Token = Self::Token> {
        &mut self.0
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }
}

/// Returns whole tags with their spans. With `reads_scripts`, what a `<script>` or `<style>` holds is text.
pub(crate) fn tokens(html: &str, reads_scripts: bool) -> impl Iterator<Item = Token<usize>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(reads_scripts);
    Tokenizer::new_with_emitter(html, Lenient(emitter)).flatten()
}

/// Tells whether an element has no content and no end tag.
pub(crate) fn is_void(name: &str) -> bool {
    matches!(
        name,
        "area"
            | "br"
            | "col"
            | "embed"
            | "hr"
            | "img"
            | "input"
            | "link"
            | "meta"
            | "source"
            | "wbr"
    )
}
