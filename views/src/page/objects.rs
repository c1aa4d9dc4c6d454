//! The inheritance graph, and each class drawn under every ABI.

use glassc_frontend::program::{Abi, Program};
use glassc_lowering::model::Detail;
use serde::Serialize;

use crate::drawing::{self, Drawing};
use crate::layout::report::{self, Gathered, Report, Request};
use crate::layout::special_members::SpecialMemberReport;

/// Each is drawn six times, so more would make a page too heavy to open.
const MOST_CLASSES: usize = 200;
const MOST_ENTRIES: usize = 30_000;
const REQUEST: Request = Request {
    abis: &Abi::ALL,
    names: &[],
    detail: Detail::Tables,
    most_classes: MOST_CLASSES,
    most_entries: MOST_ENTRIES,
};

#[derive(Serialize)]
pub struct Objects {
    abis: [Model; Abi::ALL.len()],
    graph: Drawing,
    classes: Vec<Class>,
    is_cut: bool,
}

#[derive(Serialize)]
struct Model {
    name: &'static str,
    explanation: &'static str,
}

#[derive(Serialize)]
struct Class {
    name: String,
    /// `pump.h:12`
    place: String,
    passing: Option<String>,
    /// One for each ABI.
    figures: Vec<Figure>,
    static_members: Vec<String>,
    special_members: Vec<SpecialMemberReport>,
}

#[derive(Serialize)]
struct Figure {
    drawing: Drawing,
    size: Option<u64>,
    advice: Option<String>,
}

/// Of one source, analysed as all ABIs need.
pub fn classes(programs: &[Program]) -> Gathered {
    report::gather(programs, None, REQUEST)
}

impl Objects {
    pub fn new(programs: &[&Program], classes: Vec<Gathered>) -> Self {
        let Gathered { reports, is_cut, .. } = report::merge(classes, REQUEST);
        let classes: Vec<_> =
            reports.iter().filter_map(|report| Some((programs[report.source], report.class?))).collect();
        Self {
            abis: Abi::ALL.map(|abi| Model { name: abi.name(), explanation: explanation(abi) }),
            graph: drawing::inheritance(&classes),
            classes: reports.into_iter().map(Class::new).collect(),
            is_cut,
        }
    }
}

impl Class {
    fn new(report: Report) -> Self {
        let figures = report.answers.iter().map(|answer| Figure {
            drawing: report.drawing(answer),
            size: answer.object.as_ref().ok().map(|object| object.size),
            advice: answer.object.as_ref().ok().and_then(report::better_order),
        });
        Self {
            figures: figures.collect(),
            name: report.name,
            place: format!("{}:{}", report.place.file, report.place.line),
            passing: report.passing.map(|passing| passing.sentence),
            static_members: report.static_members,
            special_members: report.special_members,
        }
    }
}

fn explanation(abi: Abi) -> &'static str {
    match abi {
        Abi::Itanium => {
            "g++ and clang on 64-bit Linux, and what glassc runs. The vptr comes first, and the vtable says where \
             virtual bases lie."
        }
        Abi::MsvcX86 => {
            "Visual C++ for 32 bits. A vfptr leads to the functions, and a vbptr to the offsets of virtual bases."
        }
        Abi::MsvcX64 => "Visual C++ for 64 bits: the rules of msvc-x86, with pointers of 8 bytes. A long still has 4.",
        Abi::Book => {
            "The 32-bit model of “Inside the C++ Object Model”, after Cfront. The members come first, then a pointer \
             to each virtual base, then the vptr."
        }
        Abi::BookSimple => "The book's simple object model, for teaching: one pointer for each base and each member.",
        Abi::BookTable => {
            "The book's table-driven model, for teaching: a pointer to a table of data, and one to a table of functions."
        }
    }
}
