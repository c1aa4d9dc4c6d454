//! Whether a store can change what a load finds, judging by types where the addresses do not tell [basic.lval].
//!
//! ```text
//! cells[i] = 0.5;         leaves this->count, which is an int
//! node->next = head;      leaves this->first, which is another member
//! *(long *)p = 0;         may change anything: so may a store through a union, or to a char
//! ```

use super::{Contents, Location, Memory, library};
use crate::ir::{Callee, Expr, ExprKind, FieldRole, Place, PlaceKind, TypeId};
use crate::optimize::context::Context;

#[derive(Clone, Copy, PartialEq)]
pub struct Access {
    pub location: Location,
    pub contents: Contents,
    name: Name,
}

/// What a scalar, or the array that holds it, is declared as.
#[derive(Clone, Copy, PartialEq)]
enum Name {
    Variable,
    Member { record: TypeId, index: u32 },
    Unknown,
}

impl Access {
    pub fn to(memory: &Memory, place: &Place) -> Self {
        let (contents, name) = describe(memory.context, place);
        Self { location: memory.place(place), contents, name }
    }

    /// One that may be of any type.
    pub fn untyped(location: Location) -> Self {
        Self { location, contents: Contents::all(), name: Name::Unknown }
    }

    /// The same kind of access, to another location.
    pub fn at(self, location: Location) -> Self {
        Self { location, ..self }
    }

    pub fn may_overlap(self, other: Self, memory: &Memory) -> bool {
        let (here, there) = (self.location, other.location);
        let is_certain = here.base == there.base && here.is_exact() && there.is_exact();
        memory.may_overlap(here, there) && (is_certain || !self.differs_by_type(other, memory.context))
    }

    fn differs_by_type(self, other: Self, context: Context) -> bool {
        let is_storage = self.contents.is_all() || other.contents.is_all();
        let differs_by_name = match (self.name, other.name) {
            (Name::Unknown, _) | (_, Name::Unknown) => false,
            (Name::Member { record, index }, Name::Member { record: other, index: others }) if record == other => {
                index != others
            }
            (Name::Member { record, index }, Name::Member { record: other, index: others })
                if context.knowledge.options.is_merged =>
            {
                (context.types.size(record), index) != (context.types.size(other), others) && !is_storage
            }
            (own, others) => own != others && !is_storage,
        };
        differs_by_name || !self.contents.intersects(other.contents)
    }
}

/// What an access to a place may touch.
pub fn contents_of(context: Context, place: &Place) -> Contents {
    describe(context, place).0
}

fn describe(context: Context, place: &Place) -> (Contents, Name) {
    let types = context.types;
    let is_cast = matches!(&place.kind, PlaceKind::Deref(pointer)
        if matches!(pointer.kind, ExprKind::Cast(_) | ExprKind::ByteOffset(..) | ExprKind::Address(_)));
    if is_cast || is_punned(context, place) {
        return (Contents::all(), Name::Unknown);
    }
    let name = if types.is_aggregate(place.ty) { Name::Unknown } else { name_of(context, place) };
    let contents = match (Contents::of(types, place.ty), &place.kind) {
        (Contents::INT, PlaceKind::Deref(_)) => Contents::INT | Contents::ERRNO,
        (contents, PlaceKind::Deref(_) | PlaceKind::Index(..)) => contents.widened_if_bytes(),
        (contents, PlaceKind::Local(_) | PlaceKind::Global(_) | PlaceKind::Field(..)) => contents,
    };
    (contents, name)
}

fn name_of(context: Context, place: &Place) -> Name {
    match &place.kind {
        PlaceKind::Local(_) | PlaceKind::Global(_) => Name::Variable,
        PlaceKind::Index(array, _) => name_of(context, array),
        // A base shares its vptr with the classes that are derived from it.
        PlaceKind::Field(record, index) if context.types.field(record.ty, *index).role == FieldRole::Member => {
            Name::Member { record: record.ty, index: *index }
        }
        PlaceKind::Field(..) | PlaceKind::Deref(_) => Name::Unknown,
    }
}

/// Whether the program may use this place to get at an object of another type.
pub fn is_punned(context: Context, place: &Place) -> bool {
    let types = context.types;
    let is_union = |whole: &Place| types.as_record(whole.ty).is_some_and(|record| types[record].is_union);
    types.may_alias.contains(place.ty)
        || match &place.kind {
            PlaceKind::Field(whole, _) | PlaceKind::Index(whole, _) => is_union(whole) || is_punned(context, whole),
            PlaceKind::Local(_) | PlaceKind::Global(_) | PlaceKind::Deref(_) => {
                !context.knowledge.options.strict_aliasing
            }
        }
}

/// What an [action](crate::optimize::flat::is_action) may change.
pub fn written_by(context: Context, action: &Expr) -> Contents {
    let ExprKind::Call(call) = &action.kind else { return Contents::all() };
    match call.callee {
        Callee::Direct(id) if let Some(summary) = context.knowledge.summaries[id] => summary.writes,
        _ => library::written_by(context, call),
    }
}
