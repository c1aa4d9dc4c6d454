//! The page's script. Its modules import each other as `script/NAME.js`, and an import map gives each such name a
//! `data:` URL. So they stay modules, in one file and without a bundler.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::markup::{self, templates};

const MODULES: &[(&str, &str)] = templates!(
    "script/main.js",
    "script/data.js",
    "script/dom.js",
    "script/address.js",
    "script/keys.js",
    "script/frame.js",
    "script/highlight.js",
    "script/listing.js",
    "script/code.js",
    "script/objects.js",
    "script/symbols.js",
    "script/search.js",
    "script/memory/view.js",
    "script/memory/timeline.js",
    "script/memory/narration.js",
    "script/memory/output.js",
    "script/memory/picture.js",
    "script/memory/blocks.js",
    "script/memory/tree.js",
    "script/memory/elements.js",
    "script/memory/cells.js",
    "script/memory/bytes.js",
    "script/memory/placement.js",
    "script/memory/routes.js",
    "script/memory/arrows.js"
);

pub fn import_map() -> String {
    // A URL would lose its line ends, and end at a `#`.
    let url = |text: &str| {
        format!("data:text/javascript,{}", text.replace('%', "%25").replace('#', "%23").replace('\n', "%0A"))
    };
    let imports: BTreeMap<_, _> = MODULES.iter().map(|&(name, text)| (name, url(text))).collect();
    embedded(&BTreeMap::from([("imports", imports)]))
}

/// Data for the script to read from an element.
pub fn embedded(data: &impl Serialize) -> String {
    markup::for_script(&serde_json::to_string(data).expect("the keys of every map are strings"))
}
