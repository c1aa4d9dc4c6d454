//! Records of different sources are one if they agree in their name and in their fields.

use rustc_hash::FxHashMap;

use super::Use;
use super::renumbering::Renumbering;
use crate::ir::{Field, Module, Origin, Record, RecordId, Signature, Type, TypeId};

pub(super) struct Records {
    purpose: Use,
    /// By their outline, and how many records of the same outline their source had before.
    complete: FxHashMap<(String, u32), RecordId>,
    /// What a record that is only declared is taken to be.
    by_title: FxHashMap<String, RecordId>,
}

impl Records {
    pub fn new(purpose: Use) -> Self {
        Self { purpose, complete: FxHashMap::default(), by_title: FxHashMap::default() }
    }

    /// Adds a module's records and types.
    pub fn add(&mut self, merged: &mut Module, source: usize, module: &Module) -> Renumbering {
        let mut matching = Matching {
            known: self,
            merged,
            module,
            places: FxHashMap::default(),
            counts: FxHashMap::default(),
            taken: Vec::new(),
        };
        module.types.records.keys().for_each(|id| _ = matching.place(id));
        let Matching { places, taken, .. } = matching;
        let mut renumbering = Renumbering { records: places, ..Renumbering::default() };
        // A type is interned after those that it is made of.
        for (id, ty) in module.types.iter() {
            let part = |ty: TypeId| renumbering.types[&ty];
            let ty = match *ty {
                Type::Void | Type::Bool | Type::Int(_) | Type::Float(_) => ty.clone(),
                Type::Vector { element, length } => Type::Vector { element: part(element), length },
                Type::Pointer { pointee, to_const } => Type::Pointer { pointee: part(pointee), to_const },
                Type::Array { element, length } => Type::Array { element: part(element), length },
                Type::Record(record) => Type::Record(renumbering.records[&record]),
                Type::Function(ref signature) => Type::Function(Signature {
                    parameters: signature.parameters.iter().copied().map(part).collect(),
                    result: part(signature.result),
                    ..*signature
                }),
            };
            renumbering.types.insert(id, merged.types.intern(ty));
        }
        for id in taken {
            let (record, place) = (&module.types[id], renumbering.records[&id]);
            let fields = record.fields.iter().map(|field| Field { ty: renumbering.types[&field.ty], ..field.clone() });
            merged.types.records[place] = Record { fields: fields.collect(), ..record.clone() };
            (merged.links.records[place], merged.links.record_sources[place]) = (module.links.records[id], source);
        }
        for (ty, id) in module.types.iter().filter_map(|(ty, _)| Some((ty, module.types.as_record(ty)?))) {
            let kept = &mut merged.types.records[renumbering.records[&id]];
            if self.is_opaque(&module.types[id]) {
                let fields = module.types[id].fields.iter();
                let indices =
                    fields.map(|field| index_in(kept, Field { ty: renumbering.types[&field.ty], ..field.clone() }));
                renumbering.fields.insert(ty, indices.collect());
            }
        }
        renumbering
    }

    /// Whether a record is known by its name alone.
    fn is_opaque(&self, record: &Record) -> bool {
        self.purpose == Use::Reading && record.origin == Origin::Library
    }
}

/// A field that only the other headers have is added.
fn index_in(record: &mut Record, field: Field) -> u32 {
    let is_same = |known: &Field| (known.offset, known.ty, known.bits) == (field.offset, field.ty, field.bits);
    let index = record.fields.iter().position(|known| is_same(known) && known.name == field.name);
    index.unwrap_or_else(|| {
        record.fields.push(field);
        record.fields.len() - 1
    }) as u32
}

struct Matching<'a> {
    known: &'a mut Records,
    merged: &'a mut Module,
    module: &'a Module,
    places: FxHashMap<RecordId, RecordId>,
    counts: FxHashMap<String, u32>,
    /// Those that the merged module lacked.
    taken: Vec<RecordId>,
}

impl Matching<'_> {
    fn place(&mut self, id: RecordId) -> RecordId {
        if let Some(&place) = self.places.get(&id) {
            return place;
        }
        let record = &self.module.types[id];
        let namesake = self.known.by_title.get(&record.title).copied();
        let place = if record.complete {
            let outline = self.outline(record);
            let number = *self.counts.entry(outline.clone()).and_modify(|count| *count += 1).or_default();
            let key = (outline, number);
            self.known.complete.get(&key).copied().unwrap_or_else(|| {
                let place = self.take(id, namesake.filter(|&known| !self.merged.types[known].complete));
                *self.known.complete.entry(key).or_insert(place)
            })
        } else {
            namesake.unwrap_or_else(|| self.take(id, None))
        };
        self.known.by_title.entry(record.title.clone()).or_insert(place);
        *self.places.entry(id).or_insert(place)
    }

    /// Reserves a place, or fills that of a declaration. The fields follow once the types have their numbers.
    fn take(&mut self, id: RecordId, declared: Option<RecordId>) -> RecordId {
        let (record, records) = (&self.module.types[id], &mut self.merged.types.records);
        let place = declared.unwrap_or_else(|| records.push(record.clone()));
        records[place].complete = record.complete;
        self.taken.push(id);
        place
    }

    fn outline(&mut self, record: &Record) -> String {
        let is_opaque = self.known.is_opaque(record);
        let mut outline = format!("{} {} {} {}", record.title, record.is_union, record.size, record.align);
        for Field { name, ty, offset, size, bits, .. } in record.fields.iter().filter(|_| !is_opaque) {
            outline += &format!(";{name} {offset} {size} {bits:?} {}", self.type_outline(*ty));
        }
        outline
    }

    /// The lowered form lets one pointer stand for another, so what they point at does not count.
    fn type_outline(&mut self, ty: TypeId) -> String {
        match self.module.types[ty] {
            Type::Record(record) => self.place(record).to_string(),
            Type::Array { element, .. } | Type::Vector { element, .. } => self.type_outline(element) + "[]",
            Type::Pointer { .. } => "*".to_owned(),
            ref scalar => format!("{scalar:?}"),
        }
    }
}
