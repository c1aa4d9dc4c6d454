//! HTML and SVG from the templates. Every value is escaped, so a user's text stays text.

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use serde::Serialize;

/// Each name with the text of that file in `templates`.
macro_rules! templates {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/", $name)))),*] };
}
pub(crate) use templates;

const TEMPLATES: &[(&str, &str)] = templates!(
    "drawing.css",
    "drawing.svg",
    "sheet.svg",
    "page.html",
    "page/code.html",
    "page/objects.html",
    "page/symbols.html",
    "page/memory.html",
    "style/frame.css",
    "style/code.css",
    "style/objects.css",
    "style/symbols.css",
    "style/memory.css",
    "style/picture.css"
);

/// JSON for a `<script>` element, which no string in it can end.
pub fn for_script(json: &str) -> String {
    json.replace('<', "\\u003c")
}

pub fn render(template: &str, data: &impl Serialize) -> String {
    let render = || {
        let mut environment = Environment::new();
        environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
        environment.set_auto_escape_callback(|_| AutoEscape::Html);
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        for (name, text) in TEMPLATES {
            environment.add_template(name, text)?;
        }
        environment.get_template(template)?.render(Serde(data))
    };
    render().expect("the templates are our own, and the tests render each") + "\n"
}
