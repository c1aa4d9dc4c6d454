//! `glassc explain`: source, lowered C, objects, symbols and a run in one page that needs nothing else.
//!
//! Each view has a file here that gathers its data, a template in `templates/page`, and a module in `templates/script`.

mod code;
mod objects;
mod run;
mod script;
mod symbols;

use glassc_frontend::program::Program;
use glassc_lowering::ir::Module;
use serde::Serialize;

use self::code::Code;
use self::objects::Objects;
use self::run::Recording;
pub use self::run::Run;
use self::symbols::Symbol;
use crate::{markup, text};

/// `programs` are the same source, analysed as all ABIs need. `module` is lowered from the first, which is Itanium's.
pub fn explain(programs: &[Program], module: &Module, run: Option<&Run>) -> String {
    let program = &programs[0];
    let code = Code::new(program, module);
    let page = Page {
        title: code.main_file(),
        advice: text::encoding_advice(program),
        code: script::embedded(&code),
        objects: Objects::new(programs),
        symbols: symbols::of(program, module),
        run: run.map(Recording::new),
        script: script::import_map(),
    };
    markup::render("page.html", &page)
}

/// What the templates lay out.
#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    advice: Option<String>,
    code: String,
    objects: Objects,
    symbols: Vec<Symbol<'a>>,
    run: Option<Recording<'a>>,
    script: String,
}
