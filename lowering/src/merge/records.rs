//! Records of different sources are one if they agree in their name and in their fields.

use rustc_hash::FxHashMap;

use super::renumbering::Renumbering;
use crate::ir::{Field, Module, Record, RecordId, Signature, Type, TypeId};

#[derive(Default)]
pub(super) struct Records {
    /// By their outline, and how many records of the same outline their source had before.
    complete: FxHashMap<(String, u32), RecordId>,
    /// What a record that is only declared is taken to be.
    by_title: FxHashMap<String, RecordId>,
}

impl Records {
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
        renumbering
    }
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
        let mut outline = format!("{} {} {} {}", record.title, record.is_union, record.size, record.align);
        for Field { name, ty, offset, size, bits, .. } in &record.fields {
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
