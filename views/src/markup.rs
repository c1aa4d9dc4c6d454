//! HTML and SVG from the templates. Every value is escaped, so a user's text stays text.

use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Serde, Value};
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use serde::Serialize;

macro_rules! templates {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../templates/", $name)))),*] };
}

const TEMPLATES: &[(&str, &str)] = templates!("drawing.svg", "sheet.svg", "page.html");
/// Our own text, which a template takes as it is.
const ASSETS: &[(&str, &str)] = templates!("drawing.css", "page.css", "page.js");

pub fn render(template: &str, data: &impl Serialize) -> String {
    let render = || {
        let mut environment = Environment::new();
        environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
        environment.set_auto_escape_callback(|_| AutoEscape::Html);
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        for (name, text) in ASSETS {
            environment.add_global(name.replace('.', "_"), Value::from_safe_string((*text).to_owned()));
        }
        for (name, text) in TEMPLATES {
            environment.add_template(name, text)?;
        }
        environment.get_template(template)?.render(Serde(data))
    };
    render().expect("the templates are our own, and the tests render each") + "\n"
}
