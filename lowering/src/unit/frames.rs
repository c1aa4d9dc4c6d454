//! The struct in which a coroutine keeps what must outlast a suspension.
//!
//! A handle points at `resume`, with `destroy` and the promise behind it, as it does with g++ and clang.

use glassc_frontend::program::{self as cpp, ClassKey};
use rustc_hash::FxHashSet;

use super::Unit;
use crate::ir::{Field, FieldRole, Oddities, Record, RecordKind, Span, Type, TypeId};
use crate::mangle::Variant;

/// The fields with which every frame begins.
#[derive(Clone, Copy)]
pub(crate) enum HeaderField {
    Run,
    /// The number of the await at which it is suspended, or 0.
    Point,
    IsDestroyed,
    Resume,
    Destroy,
}

/// The functions that a coroutine gets besides its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CoroutinePart {
    /// Goes on to the next suspension, and gives the handle of the coroutine that is to run next, if any.
    Run,
    Destroy,
    /// Destroys the promise and the parameters, and frees the frame.
    Free,
}

impl CoroutinePart {
    pub fn word(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Destroy => "destroy",
            Self::Free => "free",
        }
    }
}

impl Unit<'_> {
    pub fn header_type(&mut self) -> TypeId {
        let pointer = TypeId::VOID_POINTER;
        let fields = [
            ("run", pointer),
            ("point", TypeId::INT),
            ("is_destroyed", TypeId::BOOL),
            ("resume", pointer),
            ("destroy", pointer),
        ];
        self.support_record("coroutine_header", ClassKey::Struct, &fields)
    }

    /// It has the header, the promise, the parameters and `this`. The locals are added once they are known.
    pub fn frame_type(&mut self, function: cpp::FunctionId) -> TypeId {
        if let Some(&known) = self.frames.get(&function) {
            return known;
        }
        let (program, span) = (self.program, self.program[function].span);
        let (name, title) = match self.options.readable_names {
            true => (
                self.function_name(function, Variant::Complete) + "__frame",
                format!("the frame of {}", program.function_text(function)),
            ),
            false => Default::default(),
        };
        let origin = self.origin(span);
        let record = self.module.types.records.push(Record {
            name,
            title,
            is_union: false,
            complete: true,
            kind: RecordKind::Plain,
            size: 0,
            align: 1,
            fields: Vec::new(),
            oddities: Oddities::default(),
            origin,
            span,
        });
        let (frame, header) = (self.module.types.intern(Type::Record(record)), self.header_type());
        self.frames.insert(function, frame);
        self.add_to_frame(frame, ("header", "where it stands, and how to resume or destroy it"), header, 1, span);
        let notes = std::iter::once("carries the results to the caller").chain(std::iter::repeat("a parameter"));
        for (variable, note) in program[function].body.iter().flat_map(|body| body.frame_variables()).zip(notes) {
            let (variable, ty) = (&program[variable], self.ty(program[variable].ty));
            self.add_to_frame(frame, (program.names.text(variable.name), note), ty, 1, variable.span);
        }
        if let Some(class) = program[function].this_class() {
            let this = self.pointer_to(program[class].ty);
            self.add_to_frame(frame, ("this", "a parameter"), this, 1, span);
        }
        frame
    }

    /// Gives the index of the new field.
    pub fn add_to_frame(
        &mut self,
        frame: TypeId,
        (name, note): (&str, &'static str),
        ty: TypeId,
        align: u64,
        span: Span,
    ) -> u32 {
        let types = &mut self.module.types;
        let (size, align, id) =
            (types.size(ty), align.max(types.align(ty)), types.as_record(frame).expect("a frame is a record"));
        let record = &mut types.records[id];
        let offset = record.fields.last().map_or(0, |last| last.offset + last.size).next_multiple_of(align);
        let mut taken: FxHashSet<_> =
            record.fields.iter().filter(|_| self.options.readable_names).map(|field| field.name.clone()).collect();
        let name = super::names::unique(if name.is_empty() { "unnamed" } else { name }, &mut taken);
        record.fields.push(Field { name, ty, offset, size, bits: None, role: FieldRole::Member, note, span });
        record.align = record.align.max(align);
        record.size = (offset + size).next_multiple_of(record.align);
        record.fields.len() as u32 - 1
    }
}
