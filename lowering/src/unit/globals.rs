//! Declaring global variables: the program's own, and those that the ABI adds.

use glassc_frontend::linkage;
use glassc_frontend::program::{self as cpp, ClassId, ClassProperties, Storage, VariableProperties};
use glassc_frontend::visibility;

use super::{Item, Unit, put};
use crate::ir::{Data, Global, GlobalId, GlobalRole, Linkage, Origin, Place, PlaceKind, Span, Symbol, TypeId};
use crate::mangle::{self, Mangled};
use crate::rtti::Subject;

/// What a lowered global stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Datum {
    Variable(cpp::VariableId),
    Guard(cpp::VariableId),
    /// Whether the calling thread has run the unit's `Routine::ThreadInitializer`.
    ThreadGuard,
    Vtable(ClassId),
    /// By its place among the construction groups of the class's VTT.
    ConstructionVtable(ClassId, usize),
    Vtt(ClassId),
    TypeInfo(Subject),
    TypeName(Subject),
    /// Of an unqualified type, for the run-time support.
    Description(cpp::Type),
    /// The same for a coroutine's frame.
    FrameDescription(cpp::FunctionId),
    /// The vtable of one of the library's `type_info` classes.
    RuntimeVtable(&'static str),
    /// Identifies the executable or shared library to `__cxa_atexit` [ABI 3.3.6].
    ModuleHandle,
    /// The places in the source that the check and the trace name.
    Sites,
    /// Of the run-time support: the address of its marks, and this thread's innermost frame.
    Marks,
    TopFrame,
}

impl Unit<'_> {
    pub fn global_place(&mut self, datum: Datum) -> Place {
        let global = self.global(datum);
        Place::new(PlaceKind::Global(global), self.module.globals[global].ty)
    }

    pub fn global(&mut self, datum: Datum) -> GlobalId {
        if let Some(&id) = self.globals.get(&datum) {
            return id;
        }
        let global = self.describe_global(datum);
        let id = match self.symbols.get(&global.symbol.mangled) {
            Some(&Item::Global(id)) => id,
            _ => self.module.globals.next_key(),
        };
        self.globals.insert(datum, id);
        if self.introduce(Item::Global(id), &global.symbol) {
            put(&mut self.module.globals, id, global);
            put(&mut self.data, id, datum);
            if let Datum::Variable(variable) = datum {
                self.module.links.globals[id] = Some(variable);
            }
        }
        id
    }

    /// Whether the unit has needed this global so far, and defines it.
    pub fn is_emitted(&self, datum: Datum) -> bool {
        self.globals.get(&datum).is_some_and(|&id| self.module.globals[id].data.is_some())
    }

    fn describe_global(&mut self, datum: Datum) -> Global {
        match datum {
            Datum::Variable(variable) => self.describe_variable(variable),
            Datum::Guard(variable) => {
                let declared = &self.program[variable];
                let symbol = self.symbol(
                    Mangled::Guard(variable).symbol(self.program),
                    self.variable_linkage(variable),
                    declared.span,
                );
                let visibility = visibility::of_variable(self.program, self.options.visibility, variable);
                let symbol = Symbol { visibility, ..symbol };
                let guard = self.plain_global(symbol, TypeId::LONG, GlobalRole::Guard);
                Global { thread_local: declared.storage == Storage::Thread, ..guard }
            }
            Datum::ThreadGuard => {
                let mut symbol = self.symbol("__thread_locals_ready".to_owned(), Linkage::Internal, Span::default());
                symbol.origin = Origin::User;
                Global { thread_local: true, ..self.plain_global(symbol, TypeId::BOOL, GlobalRole::Guard) }
            }
            Datum::Vtable(class) => self.describe_vtable(class, self.vtables.group(class)),
            Datum::ConstructionVtable(class, index) => {
                self.describe_vtable(class, &self.vtables.vtt(class).construction_groups[index])
            }
            Datum::Vtt(class) => self.describe_vtt(class),
            Datum::TypeInfo(subject) => self.describe_type_info(subject),
            Datum::TypeName(subject) => self.describe_type_name(subject),
            Datum::Description(ty) => self.declare_description(ty),
            Datum::FrameDescription(function) => self.declare_frame_description(function),
            Datum::RuntimeVtable(symbol) => {
                let slot = self.slot_type();
                let ty = self.array_of(slot, 0);
                self.imported_global(symbol, ty)
            }
            Datum::ModuleHandle => self.imported_global("__dso_handle", TypeId::VOID_POINTER),
            Datum::Sites => self.describe_sites(),
            Datum::Marks => self.imported_global("__glassc_marks", TypeId::VOID_POINTER),
            Datum::TopFrame => {
                Global { thread_local: true, ..self.imported_global("__glassc_thread", TypeId::VOID_POINTER) }
            }
        }
    }

    pub(super) fn define_global(&mut self, global: GlobalId) {
        let data = match self.data[global] {
            Datum::Variable(variable) => {
                let declared = &self.program[variable];
                self.constant(declared.value.as_deref().unwrap_or(&cpp::Value::Zero), declared.ty)
            }
            Datum::Vtable(class) => self.vtable_data(global, self.vtables.group(class)),
            Datum::ConstructionVtable(class, index) => {
                self.vtable_data(global, &self.vtables.vtt(class).construction_groups[index])
            }
            Datum::Vtt(class) => self.vtt_data(class),
            Datum::TypeInfo(subject) => self.type_info_data(subject),
            Datum::TypeName(subject) => self.type_name_data(subject),
            Datum::Description(ty) => self.description_data(ty),
            Datum::FrameDescription(function) => self.frame_description_data(function),
            Datum::Guard(_)
            | Datum::ThreadGuard
            | Datum::RuntimeVtable(_)
            | Datum::ModuleHandle
            | Datum::Sites
            | Datum::Marks
            | Datum::TopFrame => Data::Zero,
        };
        self.module.globals[global].data = Some(data);
    }

    fn describe_variable(&mut self, id: cpp::VariableId) -> Global {
        let program = self.program;
        let variable = &program[id];
        // A constant local that a lambda or local class uses without capturing it.
        let mangled =
            if variable.is_automatic() { format!("__constant_{}", id.as_u32()) } else { mangle::variable(program, id) };
        let symbol = self.symbol(mangled, self.variable_linkage(id), variable.span);
        let visibility = visibility::of_variable(program, self.options.visibility, id);
        let symbol = Symbol { visibility, is_kept: variable.is(VariableProperties::KEEP), ..symbol };
        let symbol = self.marked(symbol, program.marks(cpp::Addressed::Variable(id)));
        let ty = self.ty(variable.ty);
        let global = self.plain_global(symbol, ty, GlobalRole::Variable);
        Global {
            align: global.align.max(variable.requested_align.unwrap_or(1)),
            read_only: self.is_read_only(variable),
            thread_local: variable.storage == Storage::Thread,
            ..global
        }
    }

    fn is_read_only(&self, variable: &cpp::Variable) -> bool {
        let types = &self.program.types;
        let class = types.class(types.innermost_element(variable.ty));
        variable.ty.is_const()
            && !variable.ty.is_volatile()
            && variable.value.is_some()
            && variable.initializer.is_none()
            && self.program.destructor_of(variable.ty).is_none()
            && !class.is_some_and(|class| self.program[class].is(ClassProperties::HAS_MUTABLE_FIELD))
    }

    pub fn variable_linkage(&self, id: cpp::VariableId) -> Linkage {
        let variable = &self.program[id];
        let is_weak = variable.is(VariableProperties::WEAK);
        if variable.is_automatic() {
            return Linkage::Internal;
        }
        if !self.is_defined(variable) {
            return if is_weak { Linkage::WeakImport } else { Linkage::Import };
        }
        match definition_linkage(linkage::of_variable(self.program, id)) {
            Linkage::Export if is_weak => Linkage::Weak,
            linkage => linkage,
        }
    }

    pub fn is_defined(&self, variable: &cpp::Variable) -> bool {
        variable.is(VariableProperties::DEFINED) || variable.extended_by.is_some()
    }

    pub(super) fn plain_global(&self, symbol: Symbol, ty: TypeId, role: GlobalRole) -> Global {
        let read_only = !matches!(role, GlobalRole::Variable | GlobalRole::Guard);
        Global {
            symbol,
            ty,
            align: self.module.types.align(ty),
            data: None,
            read_only,
            thread_local: false,
            role,
            gap: 0,
        }
    }

    fn imported_global(&self, symbol: &str, ty: TypeId) -> Global {
        self.plain_global(self.symbol(symbol.to_owned(), Linkage::Import, Span::default()), ty, GlobalRole::Variable)
    }
}

/// The linkage of data that this unit is able to define.
pub(super) fn definition_linkage(linkage: linkage::Linkage) -> Linkage {
    match linkage {
        linkage::Linkage::Internal => Linkage::Internal,
        linkage::Linkage::External => Linkage::Export,
        linkage::Linkage::Vague => Linkage::Inline,
        linkage::Linkage::Elsewhere => Linkage::Import,
    }
}
