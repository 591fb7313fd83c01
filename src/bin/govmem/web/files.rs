//! The page's files, which are compiled into the program.

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../../web/src/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "index.html",
    "style.css",
    "api.js",
    "card.js",
    "chart.js",
    "decide.js",
    "dom.js",
    "editor.js",
    "findings.js",
    "history.js",
    "kept.js",
    "list.js",
    "main.js",
    "memories.js",
    "overview.js",
    "prose.js",
    "queue.js",
    "try.js",
    "words.js",
    "vendor/uPlot.iife.min.js",
    "vendor/uPlot.min.css",
    "vendor/uPlot.LICENSE",
];

/// Returns the media type and the text of the file at a request's path.
pub fn at(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    };
    Some((kind, text))
}
