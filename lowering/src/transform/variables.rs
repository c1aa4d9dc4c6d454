//! Local variables. A reference is a pointer, and a variable-length array takes from the stack until its block ends.
//!
//! ```text
//! int &r = n;  r = 1;          int *r = &n;  *r = 1;
//! int a[n];                    void *mark = stack_save();  int *a = alloca(n * 4);  ...  stack_restore(mark);
//! ```

use glassc_frontend::program::{self as cpp, Bound, Storage, TypeKind, VariableProperties};

use super::builder::{Action, Builder, Entry, Lifetime, Object};
use super::shorthand::{intrinsic, size};
use super::trace::Birth;
use crate::ir::{BinaryOp, Expr, Intrinsic, LocalId, Place, Reason, StmtKind, TypeId};
use crate::unit::{Datum, Routine, Runtime, plain};

/// What `alloca` guarantees.
const STACK_ALIGNMENT: u64 = 16;

/// What a local has of the variable that it stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Value,
    Address,
}

impl Builder<'_, '_> {
    pub fn variable(&mut self, id: cpp::VariableId) -> Place {
        if let Some(place) = self.variables.get(&id) {
            return place.clone();
        }
        let variable = &self.program[id];
        if variable.storage == Storage::Thread {
            self.prepare_thread_local(id);
        }
        let place = self.unit.global_place(Datum::Variable(id));
        self.through_reference(place, variable.ty)
    }

    /// What a variable or member of type `ty` denotes, given its own storage.
    pub fn through_reference(&mut self, storage: Place, ty: cpp::Type) -> Place {
        let Some(referent) = self.program.types.referent(ty) else { return storage };
        let referent = self.unit.ty(referent);
        self.deref(storage.read(), referent)
    }

    pub fn bind_variable(&mut self, id: cpp::VariableId, local: LocalId, holds: Holds) {
        let variable = &self.program[id];
        let (name, lowered) = (self.program.names.text(variable.name), &mut self.body.locals[local]);
        if !name.is_empty() {
            let name = if self.unit.options.is_for_view && variable.span.is_system() { plain(name) } else { name };
            (lowered.name, lowered.synthetic) = (name.to_owned(), false);
        }
        lowered.span = variable.span;
        let place = if holds == Holds::Address {
            let ty = self.unit.ty(self.program.types.without_reference(variable.ty));
            self.deref(self.local_place(local).read(), ty)
        } else {
            lowered.align = lowered.align.max(variable.requested_align.unwrap_or(1));
            lowered.volatile = variable.ty.is_volatile();
            self.local_place(local)
        };
        self.variables.insert(id, place);
        self.links.push((local, id));
    }

    pub fn declare_variable(&mut self, id: cpp::VariableId, initializer: Option<&cpp::Expr>) {
        if !self.program[id].is_automatic() {
            return self.initialize_static_local(id);
        }
        self.full_expression(|builder| {
            builder.create_variable(id, initializer);
            builder.destroy_at_end_of_scope(id);
        });
    }

    pub fn create_variable(&mut self, id: cpp::VariableId, initializer: Option<&cpp::Expr>) {
        let variable = &self.program[id];
        if let TypeKind::Array { element, bound: Bound::Variable(_) } = self.program.types.kind(variable.ty) {
            return self.create_variable_length_array(id, element, initializer);
        }
        let is_constant = variable.is(VariableProperties::USABLE_IN_CONSTANTS);
        if let Some((result, _)) = self.frame.result.clone().filter(|_| self.frame.named_result == Some(id)) {
            self.because(Reason::NamedResult(self.program.names.text(variable.name).to_owned()));
            self.emit(StmtKind::Note);
            self.trace_named_result(&result, variable);
            self.variables.insert(id, result.clone());
            self.links.push((self.body.parameters[0], id));
            return match initializer {
                Some(_) if is_constant => self.copy_constant(id, result),
                Some(value) => self.initialize_variable(result, value),
                None => self.trace_quiet_birth(result, variable.ty, Birth::Untouched),
            };
        }
        let ty = self.unit.ty(variable.ty);
        let local = self.new_local("hidden", ty);
        let holds = if self.program.types.is_reference(variable.ty) { Holds::Address } else { Holds::Value };
        self.bind_variable(id, local, holds);
        match initializer {
            Some(_) if holds == Holds::Value && is_constant => {
                self.declare_constant(id, local);
            }
            Some(value) => self.declare_initialized(local, value, self.reason_for_variable(id)),
            None => {
                self.emit(StmtKind::Declare(local, None));
                self.trace_quiet_birth(self.local_place(local), variable.ty, Birth::Untouched);
            }
        }
    }

    /// The initialiser has run already, and might not give the same again: it can ask whether it is being evaluated
    /// as a constant, and its rounding is fixed.
    fn declare_constant(&mut self, id: cpp::VariableId, local: LocalId) {
        let place = self.local_place(local);
        let value = match self.number_in(id) {
            Some(number) => Some(Expr::new(number, place.ty)),
            None if self.types().is_aggregate(place.ty) => None,
            None => Some(self.unit.global_place(Datum::Variable(id)).read()),
        };
        let is_copied = value.is_none();
        self.emit(StmtKind::Declare(local, value));
        if is_copied {
            self.copy_constant(id, place);
        }
    }

    fn copy_constant(&mut self, id: cpp::VariableId, place: Place) {
        let (to, from) = (self.address(place.clone()), self.address_of_global(Datum::Variable(id)));
        self.run(intrinsic(Intrinsic::MemoryCopy, vec![to, from, size(self.types().size(place.ty))], TypeId::VOID));
        self.trace_quiet_birth(place, self.program[id].ty, Birth::Constant);
    }

    pub fn destroy_at_end_of_scope(&mut self, id: cpp::VariableId) {
        let variable = &self.program[id];
        if self.program.destructor_of(variable.ty).is_some() {
            let name = Some(self.program.names.text(variable.name)).filter(|name| !name.is_empty());
            let reason = Reason::DestroyLocal(name.unwrap_or("the unnamed variable").to_owned());
            let object = Object::complete(self.variables[&id].clone());
            self.push_destruction(object, variable.ty, Lifetime::Scope, Some(reason));
        }
        if let Some(cleanup) = self.program.marks(cpp::Addressed::Variable(id)).cleanup {
            let function = self.unit.function(cleanup, crate::mangle::Variant::Complete);
            let address = self.address(self.variables[&id].clone());
            self.push_cleanup(Action::Call(function, vec![address]), Lifetime::Scope, None);
        }
    }

    fn create_variable_length_array(
        &mut self,
        id: cpp::VariableId,
        element: cpp::Type,
        initializer: Option<&cpp::Expr>,
    ) {
        let variable = &self.program[id];
        let count = self.array_length(variable.ty);
        let bytes = count.clone().binary(BinaryOp::Multiply, size(self.program.size_of(element)));
        let align = self.program.align_of(element).max(variable.requested_align.unwrap_or(1));
        let mark = self.declare_as("mark", stack_mark());
        self.push_cleanup(Action::ReleaseStack(mark), Lifetime::Scope, Some(Reason::VariableLengthArray));
        let storage = aligned_stack_storage(bytes, align);
        let ty = self.unit.pointer_to(element);
        let local = self.new_local("array", ty);
        self.bind_variable(id, local, Holds::Address);
        self.because(Reason::VariableLengthArray);
        self.emit(StmtKind::Declare(local, Some(storage.cast(ty))));
        let first = self.local_place(local).read();
        if let Some(initializer) = initializer {
            self.initialize_elements(&first, count, element, initializer);
        }
    }

    /// What `alloca` gives outlives the variable-length arrays around it, so their marks move past it.
    pub fn alloca(&mut self, arguments: Vec<Expr>) -> Expr {
        let storage = intrinsic(Intrinsic::Alloca, arguments, TypeId::VOID_POINTER);
        let mark_of = |entry: &Entry| match &entry.cleanup.action {
            Action::ReleaseStack(mark) => Some(mark.clone()),
            _ => None,
        };
        let marks: Vec<_> = self.entries_above(None).filter_map(mark_of).collect();
        if marks.is_empty() {
            return storage;
        }
        let storage = self.declare_as("storage", storage);
        marks.into_iter().for_each(|mark| self.run(mark.assign(stack_mark())));
        storage.read()
    }

    pub fn runtime_action(&mut self, runtime: Runtime, arguments: Vec<Expr>) -> Action {
        Action::Call(self.unit.routine(Routine::Runtime(runtime)), arguments)
    }
}

fn stack_mark() -> Expr {
    intrinsic(Intrinsic::StackMark, Vec::new(), TypeId::VOID_POINTER)
}

fn aligned_stack_storage(bytes: Expr, align: u64) -> Expr {
    let allocate = |bytes| intrinsic(Intrinsic::Alloca, vec![bytes], TypeId::VOID_POINTER);
    if align <= STACK_ALIGNMENT {
        return allocate(bytes);
    }
    let start = allocate(bytes.binary(BinaryOp::Add, size(align))).cast(TypeId::SIZE);
    start.binary(BinaryOp::Add, size(align - 1)).binary(BinaryOp::And, size(align.wrapping_neg()))
}
