//! The sources and the lowered C, linked line to line. `script/data.js` declares the same types.

use glassc_frontend::program::{Node, Program, StmtKind};
use glassc_frontend::source::{FileId, Span};
use glassc_lowering::ir::Module;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::{c, text};

#[derive(Serialize)]
pub struct Code<'a> {
    files: Vec<File<'a>>,
    lowered: Vec<LoweredLine>,
}

#[derive(Serialize)]
struct File<'a> {
    name: &'a str,
    text: String,
}

#[derive(Serialize)]
struct LoweredLine {
    text: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    reason: String,
    /// The number of a file, and the first and last line there, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<[usize; 3]>,
}

impl<'a> Code<'a> {
    pub fn new(programs: &[&'a Program], module: &Module) -> Self {
        let (mut files, mut numbers) = (Vec::new(), FxHashMap::<(usize, FileId), usize>::default());
        let mut by_name = FxHashMap::default();
        for (source, program) in programs.iter().enumerate() {
            for (id, file) in text::user_files(program) {
                let number = *by_name.entry(&file.name).or_insert_with(|| {
                    files.push(File { name: &file.name, text: String::from_utf8_lossy(&file.bytes).into_owned() });
                    files.len() - 1
                });
                numbers.insert((source, id), number);
            }
        }
        let ends: Vec<_> = programs.iter().copied().map(statement_ends).collect();
        let place = |&c::Line { source, span, .. }: &c::Line| {
            let span = ends[source].get(&span.start).map_or(span, |&end| span.to(end));
            let (id, bytes) = programs[source].sources.resolve(span)?;
            let line = |offset| programs[source].sources.file(id).line_index(offset) + 1;
            Some([*numbers.get(&(source, id))?, line(bytes.start), line(bytes.end)])
        };
        let lines = c::print(module, &c::Options::default()).unwrap_or_default().lines.into_iter();
        let lowered = lines
            .map(|line| LoweredLine { from: place(&line), text: line.code + &line.comment, reason: line.reason })
            .collect();
        Self { files, lowered }
    }

    pub fn main_file(&self) -> &'a str {
        self.files.first().map_or("", |file| file.name)
    }
}

/// By where they start, the last parts of what goes on beyond its span: a declaration, a `do` loop, a function's head.
fn statement_ends(program: &Program) -> FxHashMap<u32, Span> {
    let variables = program.variables.values().filter(|variable| variable.span.is_users());
    let initialized = variables.filter_map(|variable| Some((variable.span.start, variable.initializer.as_ref()?.span)));
    let mut ends: FxHashMap<_, _> = initialized.collect();
    for function in program.functions.values().filter(|function| function.span.is_users()) {
        let Some(body) = &function.body else { continue };
        ends.insert(function.span.start, Span { end: body.span.start, ..body.span });
        body.walk(&mut |node| {
            let Node::Stmt(statement) = node else { return };
            let last = match &statement.kind {
                StmtKind::Declare { initializer, .. } => initializer.as_ref(),
                StmtKind::Loop(repeat) => repeat.condition.as_ref(),
                _ => None,
            };
            ends.extend(last.map(|last| (statement.span.start, last.span)));
        });
    }
    ends
}
