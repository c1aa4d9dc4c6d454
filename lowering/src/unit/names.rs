//! Names for readers: a C identifier that nothing else has, and a C++ title, for each record, function and global.

use cranelift_entity::EntitySet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Datum, Routine, Unit};
use crate::ir::{Callee, Expr, ExprKind, FunctionId, Origin, RecordId, Span, Symbol, Visitor};
use crate::mangle::Variant;
use crate::vtable::{Entry, Group};

/// Longer names, which only templates make, help no reader.
const LONGEST_NAME: usize = 160;

impl Unit<'_> {
    pub(super) fn assign_names(&mut self) {
        self.number_closures();
        self.name_records();
        let mut taken = FxHashSet::default();
        self.name_functions(&mut taken);
        self.name_globals(&mut taken);
    }

    fn name_records(&mut self) {
        let mut order: Vec<RecordId> = self.module.types.records.keys().collect();
        order.sort_by_key(|&record| priority(self.module.types[record].origin, self.module.types[record].span));
        let mut taken = FxHashSet::default();
        for id in order {
            if let Some(class) = self.module.links.records[id] {
                let (name, title) = (self.class_name(class), self.program.class_text(class));
                let record = &mut self.module.types.records[id];
                (record.name, record.title) = (name, title);
            }
            let record = &mut self.module.types.records[id];
            record.name = unique(&record.name, &mut taken);
        }
    }

    fn name_functions(&mut self, taken: &mut FxHashSet<String>) {
        let mut named: Vec<(FunctionId, String)> =
            self.routines.iter().map(|(id, &routine)| (id, self.routine_name(id, routine))).collect();
        // What only the library calls has no say in the names of the user's listing.
        let seen = self.functions_in_users_code();
        named.sort_by_key(|&(id, _)| {
            let symbol = &self.module.functions[id].symbol;
            (symbol.mangled.starts_with("_Z"), !seen.contains(id), priority(symbol.origin, symbol.span))
        });
        let mut uses = FxHashMap::<&str, [u32; 2]>::default();
        for (id, name) in &named {
            let [all, by_user] = uses.entry(name).or_default();
            (*all, *by_user) = (*all + 1, *by_user + u32::from(seen.contains(*id)));
        }
        for (id, name) in &named {
            let rivals = uses[name.as_str()][usize::from(seen.contains(*id))];
            let is_overloaded = rivals > 1 && *name != self.module.functions[*id].symbol.mangled;
            let name = match self.routines[*id] {
                Routine::Declared(function, _) if seen.contains(*id) && self.shares_its_name(function) => {
                    taken.insert(name.clone());
                    name.clone()
                }
                Routine::Declared(function, _) if is_overloaded => {
                    unique(&format!("{name}{}", self.overload_suffix(function)), taken)
                }
                _ => unique(name, taken),
            };
            let title = self.routine_title(*id);
            let symbol = &mut self.module.functions[*id].symbol;
            (symbol.name, symbol.title) = (name, title);
        }
    }

    /// The user's functions, and those that they name.
    fn functions_in_users_code(&self) -> EntitySet<FunctionId> {
        struct Named(EntitySet<FunctionId>);
        impl Visitor for Named {
            fn expr(&mut self, expr: &Expr) {
                match &expr.kind {
                    &ExprKind::Function(id) => _ = self.0.insert(id),
                    ExprKind::Call(call) if let Callee::Direct(id) = call.callee => _ = self.0.insert(id),
                    _ => {}
                }
                expr.walk(self);
            }
        }
        let mut named = Named(EntitySet::new());
        for (id, function) in self.module.functions.iter().filter(|(_, it)| it.symbol.origin == Origin::User) {
            named.0.insert(id);
            function.body.iter().filter(|_| self.options.is_for_view).for_each(|body| named.block(&body.block));
        }
        named.0
    }

    fn name_globals(&mut self, taken: &mut FxHashSet<String>) {
        let mut order: Vec<_> = self.data.keys().collect();
        order.sort_by_key(|&id| symbol_priority(&self.module.globals[id].symbol));
        for id in order {
            let (name, title) = self.datum_names(self.data[id]).unwrap_or_else(|| {
                let mangled = &self.module.globals[id].symbol.mangled;
                (mangled.clone(), mangled.clone())
            });
            let symbol = &mut self.module.globals[id].symbol;
            (symbol.name, symbol.title) = (unique(&name, taken), title);
        }
        for (datum, group) in self.defined_vtables() {
            let vtable = self.global(datum);
            self.module.links.slot_notes[vtable] = self.slot_notes(group);
        }
    }

    fn slot_notes(&self, group: &Group) -> Vec<String> {
        let program = self.program;
        let note = |entry: &Entry| match *entry {
            Entry::VcallOffset { function, .. } => format!("for thunks of {}", program.function_text(function)),
            Entry::VirtualBaseOffset { base, .. } => format!("to the virtual base {}", program.class_text(base)),
            Entry::OffsetToTop(_) => "to the top of the object".to_owned(),
            Entry::TypeInfo(_) | Entry::Function(_) => String::new(),
        };
        let mut notes: Vec<_> = group.entries.iter().map(note).collect();
        for table in &group.tables {
            if let Some(note) = notes.get_mut(table.address_point as usize).filter(|note| note.is_empty()) {
                *note = format!("the vptr of {} points here", program.class_text(table.class));
            }
        }
        notes
    }

    fn routine_name(&self, id: FunctionId, routine: Routine) -> String {
        match routine {
            Routine::Declared(function, variant) => self.function_name(function, variant),
            Routine::Thunk(thunk) => {
                let kind =
                    self.thunk_base(thunk).map_or("thunk".to_owned(), |base| format!("from_{}", self.class_name(base)));
                format!("{}__{kind}", self.function_name(thunk.function, thunk.variant))
            }
            Routine::Coroutine(function, part) => {
                format!("{}__{}", self.function_name(function, Variant::Complete), part.word())
            }
            Routine::ResumeCoroutine => "resume_coroutine".to_owned(),
            Routine::GlobalInitializer(_) => "initialize_globals".to_owned(),
            Routine::ThreadInitializer => "initialize_thread_locals".to_owned(),
            Routine::ForeignThreadInitializer(variable) => format!("{}__initialize", self.variable_name(variable)),
            Routine::ArrayDestroyer(variable) => format!("{}__destroy", self.variable_name(variable)),
            Routine::Runtime(_) | Routine::Complex(_) | Routine::TraceSetup => {
                self.module.functions[id].symbol.mangled.clone()
            }
        }
    }

    pub fn routine_title(&self, id: FunctionId) -> String {
        let program = self.program;
        match self.routines[id] {
            Routine::Declared(function, variant) => {
                let has_variants = program[function].is_constructor_or_destructor()
                    && program[function].class().is_some_and(|class| self.program.has_virtual_bases(class));
                let purpose = match variant {
                    Variant::Complete if has_variants => ", for a complete object",
                    Variant::Complete => "",
                    Variant::Base => ", for a base",
                    Variant::Deleting => ", deleting",
                };
                format!("{}{purpose}", program.function_text(function))
            }
            Routine::Thunk(thunk) => {
                let base = self.thunk_base(thunk).map_or("another class".to_owned(), |base| program.class_text(base));
                format!("{}, called through {base}", program.function_text(thunk.function))
            }
            Routine::Coroutine(function, part) => {
                format!("to {} the coroutine {}", part.word(), program.function_text(function))
            }
            Routine::ResumeCoroutine => "to resume any coroutine".to_owned(),
            Routine::GlobalInitializer(_) => "the initialisers of the globals".to_owned(),
            Routine::ThreadInitializer => "the initialisers of the thread_local globals".to_owned(),
            Routine::ForeignThreadInitializer(variable) => {
                format!("the initialiser of {}", program.variable_text(variable))
            }
            Routine::ArrayDestroyer(variable) => format!("the destructor of {}", program.variable_text(variable)),
            Routine::Runtime(_) | Routine::Complex(_) | Routine::TraceSetup => {
                self.module.functions[id].symbol.mangled.clone()
            }
        }
    }

    fn datum_names(&self, datum: Datum) -> Option<(String, String)> {
        let program = self.program;
        let of_class = |class, suffix: &str, what: &str| {
            (format!("{}__{suffix}", self.class_name(class)), format!("{what} for {}", program.class_text(class)))
        };
        let of_type = |ty, suffix: &str, what: &str| {
            (format!("{}__{suffix}", self.type_name(ty)), format!("{what} for {}", program.type_text(ty)))
        };
        Some(match datum {
            Datum::Variable(variable) => (self.variable_name(variable), program.variable_text(variable)),
            Datum::Guard(variable) => (
                format!("{}__guard", self.variable_name(variable)),
                format!("guard for {}", program.variable_text(variable)),
            ),
            Datum::Vtable(class) => of_class(class, "vtable", "vtable"),
            Datum::ConstructionVtable(class, index) => {
                let base = self.vtables.vtt(class).construction_groups[index].class;
                let (name, title) = of_class(base, "in", "construction vtable");
                (
                    format!("{name}__{}__vtable", self.class_name(class)),
                    format!("{title} in {}", program.class_text(class)),
                )
            }
            Datum::Vtt(class) => of_class(class, "vtt", "VTT"),
            Datum::TypeInfo(subject) => of_type(subject.ty, "type_info", "type_info"),
            Datum::TypeName(subject) => of_type(subject.ty, "type_name", "type name"),
            Datum::Description(ty) => of_type(ty, "description", "description"),
            Datum::RuntimeVtable(symbol) => {
                let class = symbol.rsplit("__").next()?.trim_end_matches('E');
                (format!("{class}__vtable"), format!("vtable for __cxxabiv1::__{class}"))
            }
            Datum::FrameDescription(_)
            | Datum::ThreadGuard
            | Datum::ModuleHandle
            | Datum::Sites
            | Datum::Marks
            | Datum::TopFrame => return None,
        })
    }
}

/// The user's entities choose their names first, in the order of the source.
fn priority(origin: Origin, span: Span) -> impl Ord {
    (origin != Origin::User, span)
}

/// A C symbol keeps its name whatever else wants it.
fn symbol_priority(symbol: &Symbol) -> impl Ord + use<> {
    (symbol.mangled.starts_with("_Z"), priority(symbol.origin, symbol.span))
}

/// `wanted`, or a numbered form of it that is not yet `taken`.
pub(super) fn unique(wanted: &str, taken: &mut FxHashSet<String>) -> String {
    let stem = &wanted[..wanted.floor_char_boundary(LONGEST_NAME)];
    let mut name = stem.to_owned();
    let mut number = 1;
    while !taken.insert(name.clone()) {
        // After a few tries, skip to a number that is likely to be free.
        number = if number < 20 { number + 1 } else { taken.len().max(number + 1) };
        name = format!("{stem}_{number}");
    }
    name
}
