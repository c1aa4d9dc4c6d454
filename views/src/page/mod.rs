//! `glassc explain`: source, lowered C, objects, symbols and a trace in one page that needs nothing else.

mod symbols;

use glassc_frontend::program::{Abi, ClassId, Program};
use glassc_frontend::source::{FileId, Sources, Span};
use glassc_lowering::ir::Module;
use glassc_lowering::model::Detail;
use rustc_hash::FxHashMap;
use serde::Serialize;

use self::symbols::Symbol;
use crate::drawing::{self, Drawing};
use crate::layout::json::{self, Entries, Piece};
use crate::layout::report::{self, Report};
use crate::layout::special_members::SpecialMemberReport;
use crate::{c, markup, text};

/// A traced program is told to cut its trace here.
pub const MOST_EVENTS: usize = 5000;
/// Each is drawn six times, so more would make a page too heavy to open.
const MOST_CLASSES: usize = 200;
const MOST_ENTRIES: usize = 30_000;
/// Longer output is cut.
pub const MOST_OUTPUT_BYTES: usize = 100_000;

/// What a traced run of the program left behind.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// One JSON object to a line.
    pub trace: Vec<u8>,
    pub output: Vec<u8>,
    /// `exited with status 0`
    pub ending: String,
}

/// `programs` are the same source, analysed as all ABIs need. `module` is lowered from the first, which is Itanium's.
pub fn explain(programs: &[Program], module: &Module, run: Option<&Run>) -> String {
    let program = &programs[0];
    let gather = |abis, detail| {
        let request =
            report::Request { abis, names: &[], detail, most_classes: MOST_CLASSES, most_entries: MOST_ENTRIES };
        report::gather(programs, request).unwrap_or_default()
    };
    let report::Gathered { reports, is_cut } = gather(&Abi::ALL, Detail::Tables);
    let built = if run.is_some() { gather(&[Abi::Itanium], Detail::WithConstruction).reports } else { Vec::new() };
    let files = Files::new(program);
    let listing = c::print(module, &c::Options::default()).unwrap_or_default();
    let classes: Vec<ClassId> = reports.iter().map(|report| report.class).collect();
    let data = Data {
        lowered: listing.lines.iter().map(|line| LoweredLine::new(line, &files)).collect(),
        trace: run.map(|run| Trace::new(run, &built)),
        files: &files.shown,
    };
    let page = Page {
        title: files.shown.first().map_or("", |file| file.name),
        advice: text::encoding_advice(program),
        abis: Abi::ALL.map(Abi::name).to_vec(),
        graph: drawing::inheritance(program, &classes),
        classes: reports.iter().map(Class::new).collect(),
        omits_classes: is_cut,
        symbols: symbols::of(module),
        has_trace: run.is_some(),
        data: serde_json::to_string(&data).expect("the keys of every map are strings"),
    };
    markup::render("page.html", &page)
}

/// What the template lays out.
#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    advice: Option<String>,
    abis: Vec<&'a str>,
    graph: Drawing,
    classes: Vec<Class<'a>>,
    omits_classes: bool,
    symbols: Vec<Symbol<'a>>,
    has_trace: bool,
    data: String,
}

#[derive(Serialize)]
struct Class<'a> {
    name: &'a str,
    figures: Vec<Figure>,
    static_members: &'a [String],
    special_members: &'a [SpecialMemberReport],
}

#[derive(Serialize)]
struct Figure {
    drawing: Drawing,
    size: Option<u64>,
    advice: Option<String>,
}

impl<'a> Class<'a> {
    fn new(report: &'a Report) -> Self {
        let figures = report.answers.iter().map(|answer| Figure {
            drawing: report.drawing(answer),
            size: answer.object.as_ref().ok().map(|object| object.size),
            advice: answer.object.as_ref().ok().and_then(report::better_order),
        });
        Self {
            name: &report.name,
            figures: figures.collect(),
            static_members: &report.static_members,
            special_members: &report.special_members,
        }
    }
}

/// What the script lays out. `page.js` declares the same types.
#[derive(Serialize)]
struct Data<'a> {
    files: &'a [File<'a>],
    lowered: Vec<LoweredLine<'a>>,
    trace: Option<Trace<'a>>,
}

#[derive(Serialize)]
struct File<'a> {
    name: &'a str,
    text: String,
}

struct Files<'a> {
    sources: &'a Sources,
    shown: Vec<File<'a>>,
    numbers: FxHashMap<FileId, usize>,
}

impl<'a> Files<'a> {
    fn new(program: &'a Program) -> Self {
        let mut files = Self { sources: &program.sources, shown: Vec::new(), numbers: FxHashMap::default() };
        for (id, file) in text::user_files(program) {
            files.numbers.insert(id, files.shown.len());
            files.shown.push(File { name: &file.name, text: String::from_utf8_lossy(&file.bytes).into_owned() });
        }
        files
    }

    /// The number of the file, and the line from 1.
    fn place(&self, span: Span) -> Option<(usize, usize)> {
        let (id, range) = self.sources.resolve(span)?;
        Some((*self.numbers.get(&id)?, self.sources.file(id).line_index(range.start) + 1))
    }
}

#[derive(Serialize)]
struct LoweredLine<'a> {
    text: String,
    #[serde(skip_serializing_if = "str::is_empty")]
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<(usize, usize)>,
}

impl<'a> LoweredLine<'a> {
    fn new(line: &'a c::Line, files: &Files) -> Self {
        Self { text: format!("{}{}", line.code, line.comment), reason: &line.reason, from: files.place(line.span) }
    }
}

#[derive(Serialize)]
struct Trace<'a> {
    events: Vec<serde_json::Value>,
    /// Says so if the trace or the output is cut.
    ending: String,
    output: String,
    classes: Vec<(&'a str, Vec<Piece<'a>>)>,
    tables: Vec<Entries<'a>>,
}

impl<'a> Trace<'a> {
    fn new(run: &Run, reports: &'a [Report]) -> Self {
        let lines = run.trace.split(|&byte| byte == b'\n');
        let events = lines.filter_map(|line| serde_json::from_str(&String::from_utf8_lossy(line)).ok());
        let events: Vec<_> = events.collect();
        let mut ending = format!("The program {}.", run.ending);
        if events.len() > MOST_EVENTS {
            ending += &format!(" The trace is cut after {MOST_EVENTS} events.");
        }
        if run.output.len() > MOST_OUTPUT_BYTES {
            ending += &format!(" The output is cut after {MOST_OUTPUT_BYTES} bytes.");
        }
        let objects = || reports.iter().filter_map(|report| report.answers[0].object.as_ref().ok());
        Self {
            events,
            ending,
            output: String::from_utf8_lossy(&run.output[..run.output.len().min(MOST_OUTPUT_BYTES)]).into_owned(),
            classes: objects().map(|object| (object.name.as_str(), json::pieces(object, &object.parts))).collect(),
            tables: objects().flat_map(|object| &object.tables).map(Entries::new).collect(),
        }
    }
}
