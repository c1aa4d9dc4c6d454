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
pub use self::objects::classes;
use self::run::Recording;
pub use self::run::Run;
use self::symbols::Symbol;
use crate::layout::Gathered;
use crate::{markup, text};

pub struct Source {
    /// As Itanium sees it.
    pub program: Program,
    pub classes: Gathered,
}

/// `module` is merged from all the sources. Their classes are used up.
pub fn explain(sources: &mut [Source], module: &Module, run: Option<&Run>) -> String {
    let classes: Vec<_> = sources.iter_mut().map(|source| std::mem::take(&mut source.classes)).collect();
    let programs: Vec<_> = sources.iter().map(|source| &source.program).collect();
    let code = Code::new(&programs, module);
    let page = Page {
        title: code.main_file(),
        advice: programs.iter().copied().find_map(text::encoding_advice),
        code: script::embedded(&code),
        objects: Objects::new(&programs, classes),
        symbols: symbols::of(&programs, module),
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
