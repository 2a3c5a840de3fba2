//! Has merman read a diagram and lay it out, and puts its complaints in our words.

use std::sync::{LazyLock, mpsc};
use std::time::Duration;

use merman::svg::{
    DeterministicTextMeasurer, MeasurementProfileId, RenderResourcePolicy, ResourceLimitId,
    TextMeasurementPolicy, TextMeasurementProfile, TextMeasurementProfileIdentity, TextStyle,
};
use merman::{
    Engine, MermaidConfig, OperationControl, ParseDiagnosticSpanKind, ParseOptions, RenderError,
    RenderOutput, RenderTarget, Renderer, SvgEnvironment, SvgRequest, TerminalDiagnostic,
};
use serde_json::json;

use super::masks::{unmasked, with_signs_as_words};
use super::{Diagram, Fault, outline, svg, texts};
use crate::figure::text_width;

/// The most boxes, arrows and the like.
const MAX_PARTS: usize = 2_000;
/// `a & b --> c & d` is four arrows. merman makes them all before it counts, and would run out of memory.
const MAX_AMPERSANDS: usize = 1_000;
/// merman counts its steps, so this limit is the same on every machine.
const MAX_STEPS: usize = 2_000_000;
/// This ends the wait for a layout that does not count them.
const MAX_TIME: Duration = Duration::from_secs(30);
const STACK_BYTES: usize = 64 << 20;

const AS_IMAGE: &str = "export it as SVG and show that as an image, or mark the block `text`";

static RENDERER: LazyLock<Renderer> = LazyLock::new(|| {
    // Boxes are narrower than Mermaid's, so that more fits on a phone, and labels have more room.
    let mut config = json!({
        "flowchart": {"minNodeWidth": 0, "wrappingWidth": 320, "nodeSpacing": 30},
        "state": {"minNodeWidth": 0, "wrappingWidth": 320},
        "class": {"rankSpacing": 80},
        "er": {"nodeSpacing": 60, "rankSpacing": 110},
        "sequence": {"width": 120, "actorMargin": 16, "diagramMarginX": 8},
    });
    // `svg` knows the shapes of these settings alone, so a diagram cannot change them.
    let fixed =
        json!({"look": "classic", "theme": "default", "layout": "dagre", "htmlLabels": false});
    for (key, value) in fixed.as_object().into_iter().flatten() {
        config[key] = value.clone();
        for kind in ["flowchart", "state", "class", "er", "sequence"] {
            config[kind][key] = value.clone();
        }
    }
    let secure = "look theme layout htmlLabels themeVariables themeCSS fontSize darkMode \
        securityLevel maxEdges arrowMarkerAbsolute";
    config["secure"] = secure.split_whitespace().collect();
    Renderer::new()
        .with_engine(Engine::new().with_site_config(MermaidConfig::from_value(config)))
        .with_parse_options(ParseOptions::strict())
        .with_resource_policy(*limits().input_policy())
});

fn limits() -> RenderResourcePolicy {
    let limits =
        RenderResourcePolicy::default().with_limit(ResourceLimitId::MaxModelItems, MAX_PARTS);
    let limits =
        limits.and_then(|it| it.with_limit(ResourceLimitId::MaxLayoutWorkUnits, MAX_STEPS));
    limits.expect("these limits can be set")
}

pub(super) fn draw(source: String) -> Result<Diagram, Fault> {
    if source.matches('&').count() > MAX_AMPERSANDS {
        return Err(too_intricate());
    }
    let control = OperationControl::new().with_deadline(MAX_TIME);
    apart(MAX_TIME, move || {
        laid_out(&source, control).unwrap_or_else(|error| Err(fault(&error, &source)))
    })
}

/// Runs `work` on a thread of its own, so that neither a panic nor an endless loop in it ends a build.
pub(super) fn apart<T: Send + 'static>(
    timeout: Duration,
    work: impl FnOnce() -> Result<T, Fault> + Send + 'static,
) -> Result<T, Fault> {
    let (sender, receiver) = mpsc::channel();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    // If the thread does not start, its sender is dropped, as after a panic.
    let _ = thread.spawn(move || drop(sender.send(work())));
    receiver.recv_timeout(timeout).map_err(|why| match why {
        mpsc::RecvTimeoutError::Timeout => too_intricate(),
        mpsc::RecvTimeoutError::Disconnected => Fault::new("drawing it crashed", AS_IMAGE),
    })?
}

fn laid_out(
    source: &str,
    control: OperationControl,
) -> Result<Result<Diagram, Fault>, RenderError> {
    let parse = |source: &str| {
        let parsed = RENDERER.prepare_semantic(source, control.child())?;
        let parsed = parsed.ok_or(RenderError::NoDiagram)?;
        let mut model = parsed.compatibility_json()?.into_unmanaged_value();
        if let Some(title) = &parsed.metadata().title {
            model["title"] = title.as_str().into();
        }
        Ok::<_, RenderError>((parsed, model))
    };
    let (mut parsed, model) = parse(source)?;
    let kind = parsed.semantic_kind();
    let outline = outline::of(&model, kind);
    let labels = texts(&outline).concat();
    if matches!(kind, "flowchart" | "er") && labels.contains(['<', '>']) {
        let meaning = unmasked(&model.to_string());
        let means_the_same =
            |other: &str| parse(other).is_ok_and(|(_, it)| unmasked(&it.to_string()) == meaning);
        (parsed, _) = parse(&with_signs_as_words(source, &labels, means_the_same))?;
    }
    let RenderOutput::Svg(Some(output)) = parsed.render(RenderTarget::Svg(request()))? else {
        return Err(RenderError::NoDiagram);
    };
    let Some(picture) = svg::copy(output.svg(), kind) else {
        let reason = "it has an image, an icon or a label that needs HTML";
        return Ok(Err(Fault::new(reason, AS_IMAGE)));
    };
    let words = |key: &str| Some(outline::words(&model[key])).filter(|it| !it.is_empty());
    Ok(Ok(Diagram {
        title: words("accTitle").or(words("title")),
        description: words("accDescr"),
        outline,
        view_box: picture.view_box,
        shapes: picture.shapes,
        had_links: picture.had_links,
    }))
}

/// Words are measured as in our charts, which use the same face.
fn request() -> SvgRequest {
    let measurer = DeterministicTextMeasurer::default().with_width_callback(
        |text: &str, style: &TextStyle| {
            let is_bold = style.font_weight.as_deref().is_some_and(svg::is_bold);
            let ems = f64::from(text_width(&unmasked(text), 100)) / 100.0;
            ems * style.font_size * if is_bold { 1.1 } else { 1.0 }
        },
    );
    let name = MeasurementProfileId::new("proofpress").expect("the name is valid");
    let name = TextMeasurementProfileIdentity::new(name, "1").expect("the version is valid");
    let widths = TextMeasurementPolicy::uniform(TextMeasurementProfile::new(name, measurer));
    SvgRequest {
        environment: SvgEnvironment::deterministic()
            .with_text_measurement_policy(widths)
            .with_resource_policy(limits()),
        ..SvgRequest::default()
    }
}

fn too_intricate() -> Fault {
    Fault::new("it has too many parts to lay out", "split it into several")
}

fn fault(error: &RenderError, source: &str) -> Fault {
    match error {
        RenderError::Parse(error) => misread(error, source),
        RenderError::Cancelled(_) | RenderError::ResourceLimitExceeded(_) => too_intricate(),
        RenderError::Svg(merman::svg::RenderError::MissingCapability { .. }) => {
            Fault::new("it has a formula", AS_IMAGE)
        }
        other => Fault::new(&unmasked(&other.to_string()), AS_IMAGE),
    }
}

fn misread(error: &TerminalDiagnostic, source: &str) -> Fault {
    let (details, message) = (error.terminal_diagnostic_details(), error.to_string());
    let kinds = "`flowchart`, `sequenceDiagram`, `stateDiagram`, `classDiagram` or `erDiagram`";
    match (&*details.code, details.diagram_type) {
        ("merman.parse.unsupported_diagram", Some(kind)) => {
            let hint = format!("use {kinds}; or {AS_IMAGE}");
            return Fault::new(&format!("the kind `{kind}` is not drawn"), &hint);
        }
        ("merman.parse.no_diagram_detected", _) => {
            let hint = format!("start it with {kinds}");
            return Fault::new("its first word is no kind of diagram", &hint);
        }
        _ => {}
    }
    let ends = Vec::from_iter(source.match_indices('\n').map(|(at, _)| at + 1));
    let is_placed = details.span_kind != Some(ParseDiagnosticSpanKind::Fallback);
    let line = match details.span.filter(|_| is_placed) {
        Some(span) => ends.partition_point(|end| *end <= span.start),
        // An error without a place is in the first line after which the source, cut off there, has it too.
        None => ends.partition_point(|end| {
            let parsed = RENDERER.prepare_semantic(&source[..*end], OperationControl::new());
            parsed.err().is_none_or(|it| it.to_string() != message)
        }),
    };
    // "Diagram parse error (sequence): Unexpected character at 29" says "unexpected character".
    let reason = message.split_once("): ").map_or(&*message, |it| it.1);
    let placeless = reason.trim_end_matches(|c: char| c.is_ascii_digit());
    let mut reason = unmasked(placeless.strip_suffix(" at ").unwrap_or(reason));
    if let Some(first) = reason.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    let hint =
        "check Mermaid's syntax here; a label with brackets needs quotes, as in `a[\"f(x)\"]`";
    Fault {
        line: Some(line.min(source.lines().count().saturating_sub(1))),
        ..Fault::new(&reason, hint)
    }
}
