//! Finds the classes to show, and gathers what every format says of them.

use std::path::Path;

use glassc_frontend::program::{Abi, ClassId, ClassKey, ClassProperties, Program};
use glassc_frontend::source::Span;
use glassc_lowering::ir::Module;
use glassc_lowering::model::{self, BetterOrder, Detail, Object, Passing, Unknown};
use rustc_hash::{FxHashMap, FxHashSet};

use super::catalogue::{Catalogue, Listed};
use super::special_members::{self, SpecialMemberReport};
use crate::drawing::{self, Drawing};
use crate::nearest::{UnknownName, answers_to};
use crate::text;

pub struct Report {
    /// Which of the sources it comes from.
    pub source: usize,
    /// In the first ABI's program of that source. None for the frame of a coroutine.
    pub class: Option<ClassId>,
    pub name: String,
    /// `struct Pump`
    pub heading: String,
    pub place: Place,
    /// One for each ABI.
    pub answers: Vec<Answer>,
    /// Under Itanium's.
    pub passing: Option<Passing>,
    /// Their declarations.
    pub static_members: Vec<String>,
    pub special_members: Vec<SpecialMemberReport>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: String,
    pub line: u32,
    column: u32,
}

/// What one ABI makes of a class.
pub struct Answer {
    pub abi: Abi,
    pub object: Result<Object, Unknown>,
}

impl Report {
    pub fn drawing(&self, answer: &Answer) -> Drawing {
        match &answer.object {
            Ok(object) => drawing::object(&self.heading, &summary(object), object),
            Err(Unknown(why)) => drawing::message(&self.heading, &format!("{}: {why}", answer.abi.name())),
        }
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.answers.iter().filter_map(|answer| answer.object.as_ref().ok())
    }

    pub fn entry_count(&self) -> usize {
        self.objects().flat_map(|object| &object.tables).map(|table| table.entries.len()).sum()
    }

    /// A source that lacks a constructor's initialisers knows less than one that has them.
    fn lacks_constructor(&self) -> bool {
        self.objects().flat_map(|object| &object.better_order).any(|order| order.unseen_constructor.is_some())
    }
}

impl Place {
    fn of(program: &Program, span: Span) -> Self {
        let location = program.sources.location(span);
        location.map_or_else(Self::default, |it| Self { file: it.file.to_owned(), line: it.line, column: it.column })
    }
}

/// `size 56, align 8, 15 bytes of padding (itanium)`
pub fn summary(object: &Object) -> String {
    let padding = if object.padding == 0 { "no".to_owned() } else { format!("{} of", text::bytes(object.padding)) };
    format!("size {}, align {}, {padding} padding ({})", object.size, object.align, object.abi.name())
}

/// The better order, if it is known to be safe.
pub fn advised_order(object: &Object) -> Option<&BetterOrder> {
    object.better_order.as_ref().filter(|order| order.unseen_constructor.is_none())
}

pub fn better_order(object: &Object) -> Option<String> {
    let better = object.better_order.as_ref()?;
    let (size, saved) = (text::bytes(better.size), text::bytes(object.size - better.size));
    Some(match &better.unseen_constructor {
        None => format!("in the order {} it would take {size}, which saves {saved}", better.fields.join(", ")),
        Some(unseen) => format!("another order might save {saved}, but the initialisers of {unseen} are not in sight"),
    })
}

/// What is asked for.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// At least one.
    pub abis: &'a [Abi],
    /// Empty means all of the user's classes.
    pub names: &'a [String],
    pub detail: Detail,
    pub most_classes: usize,
    /// No class is added once the tables so far hold this many entries.
    pub most_entries: usize,
}

#[derive(Default)]
pub struct Gathered {
    pub reports: Vec<Report>,
    /// Whether a limit left classes out.
    pub is_cut: bool,
    pub unknown: Vec<UnknownName>,
}

/// The classes of one source, and the frames of its coroutines if it has been lowered.
pub fn gather(programs: &[Program], module: Option<&Module>, request: Request) -> Gathered {
    let Request { abis, names, detail, .. } = request;
    let catalogues: Vec<_> = programs.iter().map(|program| Catalogue::new(program, !names.is_empty())).collect();
    let catalogue_for = |abi: Abi| {
        let analysed = catalogues.iter().find(|catalogue| catalogue.program.abi == abi.analyzed_as());
        analysed.expect("the caller has analysed the program for each ABI")
    };
    let first = catalogue_for(abis[0]);
    let mut frames: Vec<_> = module.into_iter().flat_map(model::frames).collect();
    let is_frame_of = |frame: &Object, name: &str| answers_to(&frame.name, name) && !name.is_empty();
    let mut chosen: Vec<&Listed> = if names.is_empty() { first.classes.iter().collect() } else { Vec::new() };
    let mut gathered = Gathered::default();
    for name in names {
        let named = first.named(name);
        if named.is_empty() && !frames.iter().any(|(frame, _)| is_frame_of(frame, name)) {
            let known = first.classes.iter().filter(|listed| listed.is_users || name.starts_with("std::"));
            gathered.unknown.push(UnknownName::new("complete class", name, known.map(|listed| listed.name.as_str())));
        }
        chosen.extend(named);
    }
    let mut seen = FxHashSet::default();
    chosen.retain(|listed| seen.insert(listed.class));
    frames.retain(|(frame, _)| names.is_empty() || names.iter().any(|name| is_frame_of(frame, name)));
    let classes = chosen.into_iter().map(|listed| {
        let answers = abis.iter().map(|&abi| catalogue_for(abi).answer(abi, listed, detail));
        class_report(first.program, listed, answers.collect())
    });
    let frames = frames.into_iter().map(|(frame, span)| frame_report(frame, Place::of(&programs[0], span), abis));
    gathered.fill(classes.chain(frames), request);
    gathered
}

fn class_report(program: &Program, listed: &Listed, answers: Vec<Answer>) -> Report {
    let class = &program[listed.class];
    let key = match class.key {
        _ if class.closure.is_some() => "closure",
        ClassKey::Class => "class",
        ClassKey::Struct => "struct",
        ClassKey::Union => "union",
    };
    let static_members = class.static_members.iter().map(|&member| &program[member]);
    let knows_members = listed.is_users && !class.is(ClassProperties::LACKS_MEMBERS);
    let is_native = answers[0].abi == Abi::Itanium && answers[0].object.is_ok();
    Report {
        source: 0,
        class: Some(listed.class),
        name: listed.name.clone(),
        heading: format!("{key} {}", listed.name),
        place: Place::of(program, class.span),
        answers,
        passing: is_native.then(|| model::passing(program, listed.class)).flatten(),
        static_members: static_members.map(|it| program.declaration_text(it.ty, program.names.text(it.name))).collect(),
        special_members: if knows_members { special_members::report(program, listed.class) } else { Vec::new() },
    }
}

fn frame_report(frame: Object, place: Place, abis: &[Abi]) -> Report {
    let answer = |&abi: &Abi| {
        let foreign = || Unknown("no ABI fixes the frame of a coroutine".to_owned());
        Answer { abi, object: (abi == Abi::Itanium).then(|| frame.clone()).ok_or_else(foreign) }
    };
    Report {
        source: 0,
        class: None,
        name: frame.name.clone(),
        heading: frame.name.clone(),
        place,
        answers: abis.iter().map(answer).collect(),
        passing: None,
        static_members: Vec::new(),
        special_members: Vec::new(),
    }
}

/// Joins what the sources give, in their order. A class is one class wherever its name, place and sizes are the same.
pub fn merge(sources: impl IntoIterator<Item = Gathered>, request: Request) -> Gathered {
    let (mut merged, mut reports) = (Gathered::default(), Vec::<Report>::new());
    let (mut positions, mut files) = (FxHashMap::default(), FxHashMap::default());
    for (source, gathered) in sources.into_iter().enumerate() {
        merged.is_cut |= gathered.is_cut;
        merged.unknown = if source == 0 { gathered.unknown } else { unknown_to_both(merged.unknown, gathered.unknown) };
        let mut namesakes = FxHashMap::default();
        for report in gathered.reports {
            let Place { file, line, column } = &report.place;
            let file =
                files.entry(file.clone()).or_insert_with(|| Path::new(file).canonicalize().unwrap_or(file.into()));
            let sizes: Vec<_> = report.objects().map(|object| object.size).collect();
            let key = (report.name.clone(), file.clone(), *line, *column, sizes);
            // One macro can make several classes that agree in all of that.
            let number = *namesakes.entry(key.clone()).and_modify(|count| *count += 1).or_insert(0_u32);
            let position = *positions.entry((key, number)).or_insert(reports.len());
            match reports.get_mut(position) {
                None => reports.push(Report { source, ..report }),
                Some(known) if known.lacks_constructor() && !report.lacks_constructor() => {
                    *known = Report { source, ..report };
                }
                Some(_) => {}
            }
        }
    }
    merged.fill(reports.into_iter(), request);
    merged
}

fn unknown_to_both(these: Vec<UnknownName>, those: Vec<UnknownName>) -> Vec<UnknownName> {
    let nearer = |one: UnknownName| {
        let other = those.iter().find(|other| other.name == one.name)?;
        Some(if other.slips < one.slips { other.clone() } else { one })
    };
    these.into_iter().filter_map(nearer).collect()
}

impl Gathered {
    /// Takes reports, which may be made as they are taken, up to the limits.
    fn fill(&mut self, reports: impl Iterator<Item = Report>, request: Request) {
        let mut entries = 0;
        for report in reports {
            if self.reports.len() >= request.most_classes || entries >= request.most_entries {
                self.is_cut = true;
                return;
            }
            entries += report.entry_count();
            self.reports.push(report);
        }
    }
}
