//! Names for readers: a C identifier and a C++ title for each record, function and global.
//!
//! ```text
//! geo::Point::operator+=      geo__Point__operator_add_assign
//! Box<int>::Box(const Box &)  Box_int__copy_ctor
//! print(int), print(double)   print__int, print__double
//! std::ostream << int         std__insert_int
//! ```

use glassc_frontend::operator::Operator;
use glassc_frontend::program::{
    self as cpp, FunctionName, FunctionProperties, Owner, SpecialMember, TemplateArgument as Argument,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Datum, Routine, Unit};
use crate::ir::{FunctionId, Origin, RecordId, Span, Symbol};
use crate::mangle::Variant;
use crate::vtable::{Entry, Group};

/// The words that C reserves and C++ does not.
const C_KEYWORDS: &[&str] = &["restrict", "typeof", "typeof_unqual", "linux", "unix"];

/// Longer names, which only templates make, help no reader.
const LONGEST_NAME: usize = 160;
const LONGEST_ARGUMENTS: usize = 48;

impl Unit<'_> {
    pub(super) fn assign_names(&mut self) {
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
        named.sort_by_key(|&(id, _)| symbol_priority(&self.module.functions[id].symbol));
        let mut uses = FxHashMap::<&str, u32>::default();
        for (_, name) in &named {
            *uses.entry(name).or_default() += 1;
        }
        for (id, name) in &named {
            let is_overloaded = uses[name.as_str()] > 1 && *name != self.module.functions[*id].symbol.mangled;
            let suffix = match self.routines[*id] {
                Routine::Declared(function, _) if is_overloaded => self.overload_suffix(function),
                _ => String::new(),
            };
            let title = self.routine_title(*id);
            let symbol = &mut self.module.functions[*id].symbol;
            (symbol.name, symbol.title) = (unique(&format!("{name}{suffix}"), taken), title);
        }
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
            Datum::ThreadGuard | Datum::ModuleHandle | Datum::Sites => return None,
        })
    }

    pub(super) fn function_name(&self, id: cpp::FunctionId, variant: Variant) -> String {
        let function = &self.program[id];
        if let (Some(verb), Some(&operand)) = (self.stream_verb(id), self.program.signature(id).parameters.last()) {
            let is_manipulator =
                self.program.types.pointee(operand).is_some_and(|ty| self.program.types.is_function(ty));
            return format!("std__{verb}_{}", if is_manipulator { "manipulator".into() } else { self.word(operand) });
        }
        let variant = match variant {
            Variant::Complete => "",
            Variant::Base => "base_",
            Variant::Deleting => "deleting_",
        };
        let special = match function.special {
            Some(SpecialMember::CopyConstructor | SpecialMember::CopyAssignment) => "copy_",
            Some(SpecialMember::MoveConstructor | SpecialMember::MoveAssignment) => "move_",
            Some(SpecialMember::DefaultConstructor | SpecialMember::Destructor) | None => "",
        };
        let own = match function.name {
            FunctionName::Identifier(name) => self.program.names.text(name).to_owned(),
            FunctionName::Operator(Operator::Assign) => format!("{special}assign"),
            FunctionName::Operator(operator) => format!("operator_{}", operator_word(operator)),
            FunctionName::Conversion(ty) => format!("to_{}", self.type_name(ty)),
            FunctionName::Constructor => format!("{variant}{special}ctor"),
            FunctionName::Destructor => format!("{variant}dtor"),
            FunctionName::Literal(suffix) => format!("literal{}", self.program.names.text(suffix)),
        };
        if function.is(FunctionProperties::EXTERN_C) {
            return own;
        }
        let mut arguments = self.arguments_suffix(function.instance);
        if function.span.is_system() {
            // The rest are mostly constraints and character types, which the user did not write.
            arguments = arguments.trim_end_matches("_0").trim_end_matches("_void").trim_end_matches("_char").to_owned();
        }
        format!("{}{own}{arguments}", self.prefix(function.owner))
    }

    /// What the standard calls the library's `<<` and `>>` on streams.
    pub fn stream_verb(&self, id: cpp::FunctionId) -> Option<&'static str> {
        let (program, function) = (self.program, &self.program[id]);
        let (verb, stream) = match function.name {
            FunctionName::Operator(Operator::ShiftLeft) => ("insert", "basic_ostream"),
            FunctionName::Operator(Operator::ShiftRight) => ("extract", "basic_istream"),
            _ => return None,
        };
        let result = program.types.class(program.types.referent(program.signature(id).result)?)?;
        (function.span.is_system() && program.names.text(program[result].name) == stream).then_some(verb)
    }

    fn overload_suffix(&self, function: cpp::FunctionId) -> String {
        let signature = self.program.signature(function);
        let mut words: Vec<_> = signature.parameters.iter().map(|&ty| self.word(ty)).collect();
        if signature.qualifiers.contains(cpp::Qualifiers::CONST) {
            words.push("const".to_owned());
        }
        if words.is_empty() { String::new() } else { format!("__{}", words.join("_")) }
    }

    fn variable_name(&self, id: cpp::VariableId) -> String {
        let variable = &self.program[id];
        if let Some(owner) = variable.extended_by {
            return format!("{}__temporary", self.variable_name(owner));
        }
        let name = Some(self.program.names.text(variable.name)).filter(|name| !name.is_empty()).unwrap_or("unnamed");
        format!("{}{name}{}", self.prefix(variable.owner), self.arguments_suffix(variable.instance))
    }

    fn class_name(&self, id: cpp::ClassId) -> String {
        let class = &self.program[id];
        let name = match self.program.names.text(class.name) {
            _ if class.closure.is_some() => "lambda",
            "" => "unnamed",
            name => name,
        };
        let library_instance = class.instance.filter(|_| class.span.is_system());
        let arguments = library_instance.map_or(&[][..], |instance| &self.program.types[instance.arguments]);
        match (name, name.strip_prefix("basic_"), arguments) {
            (_, Some(alias), [Argument::Type(unit), ..]) if self.type_name(*unit) == "char" => format!("std__{alias}"),
            ("__normal_iterator", _, [Argument::Type(pointer), Argument::Type(container)]) => {
                let is_const = self.program.types.pointee(*pointer).is_some_and(cpp::Type::is_const);
                format!("{}__{}iterator", self.type_name(*container), if is_const { "const_" } else { "" })
            }
            _ => format!("{}{name}{}", self.prefix(class.owner), self.arguments_suffix(class.instance)),
        }
    }

    /// A type as a part of a longer name.
    fn word(&self, ty: cpp::Type) -> String {
        let name = self.type_name(ty);
        name.strip_prefix("std__").map(str::to_owned).unwrap_or(name)
    }

    fn prefix(&self, owner: Owner) -> String {
        let name = match owner {
            Owner::Class(class) => self.class_name(class),
            Owner::Function(function) => self.function_name(function, Variant::Complete),
            Owner::Namespace(namespace) => {
                let namespace = &self.program[namespace];
                let outer = namespace.parent.map_or(String::new(), |parent| self.prefix(Owner::Namespace(parent)));
                match self.program.names.text(namespace.name) {
                    name if name.is_empty() || namespace.is_inline => return outer,
                    name => outer + name,
                }
            }
        };
        name + "__"
    }

    fn arguments_suffix(&self, instance: Option<cpp::Instance>) -> String {
        let mut suffix = String::new();
        if let Some(instance) = instance {
            self.append_arguments(self.program.written_arguments(instance), &mut suffix);
        }
        suffix.truncate(suffix.floor_char_boundary(LONGEST_ARGUMENTS));
        suffix
    }

    fn append_arguments(&self, arguments: &[Argument], suffix: &mut String) {
        for &argument in arguments {
            match argument {
                _ if suffix.len() > LONGEST_ARGUMENTS => break,
                Argument::Type(ty) => *suffix += &format!("_{}", self.word(ty)),
                Argument::Integer { value, .. } => *suffix += &format!("_{value}").replace('-', "minus_"),
                Argument::Pack(pack) => self.append_arguments(&self.program.types[pack], suffix),
                _ => {}
            }
        }
    }

    fn type_name(&self, ty: cpp::Type) -> String {
        match self.program.types.kind(ty) {
            cpp::TypeKind::Class(class) => self.class_name(class),
            cpp::TypeKind::Pointer(pointee) => self.type_name(pointee) + "_ptr",
            cpp::TypeKind::LvalueReference(referent) => self.type_name(referent),
            cpp::TypeKind::RvalueReference(referent) => self.type_name(referent) + "_rvalue",
            cpp::TypeKind::Function(_) => "function".to_owned(),
            _ => {
                let text = self.program.type_text(ty.unqualified());
                text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
            }
        }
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
    while C_KEYWORDS.contains(&name.as_str()) || !taken.insert(name.clone()) {
        // After a few tries, skip to a number that is likely to be free.
        number = if number < 20 { number + 1 } else { taken.len().max(number + 1) };
        name = format!("{stem}_{number}");
    }
    name
}

fn operator_word(operator: Operator) -> String {
    let mut word = String::new();
    for letter in format!("{operator:?}").chars() {
        if letter.is_uppercase() && !word.is_empty() {
            word.push('_');
        }
        word.push(letter.to_ascii_lowercase());
    }
    word
}
