//! The state of one function being lowered, and the small steps that all transformations are written in.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use glassc_frontend::program::{self as cpp, ClassId, Program};
use rustc_hash::FxHashMap;

use crate::ir::{
    Block, Body, Expr, ExprKind, FunctionId, LabelId, Local, LocalId, PadId, Place, PlaceKind, Reason, Span, Stmt,
    StmtKind, Type, TypeId, Types, Unwind,
};
use crate::unit::{Datum, Part, Unit};
use crate::vtable::Adjustment;

pub(super) struct Builder<'u, 'p> {
    pub unit: &'u mut Unit<'p>,
    pub program: &'p Program,
    pub function: FunctionId,
    pub body: Body,
    /// The innermost block, so far.
    pub block: Block,
    /// Of the statement being lowered.
    pub span: Span,
    /// Those that wait for the next statement.
    reasons: Vec<Reason>,
    pub frame: Frame,
    pub variables: FxHashMap<cpp::VariableId, Place>,
    pub links: Vec<(LocalId, cpp::VariableId)>,
    pub usage: SecondaryMap<LocalId, Usage>,
    /// Counts the assignments that the source makes.
    pub clock: u32,
    pub cleanups: PrimaryMap<PadId, Entry>,
    pub top: Mark,
    pub branches: Branches,
    pub jumps: Jumps,
    pub labels: FxHashMap<cpp::LabelId, (LabelId, Mark)>,
}

/// The hidden parameters, and what else is fixed for a whole body.
#[derive(Default)]
pub(super) struct Frame {
    pub this: Option<Expr>,
    pub vtt: Option<Expr>,
    pub is_constructor_or_destructor: bool,
    /// The class of `this`, where that is known to point at a complete object.
    pub complete_class: Option<ClassId>,
    /// The caller's storage for the result.
    pub result: Option<(Place, cpp::Type)>,
    pub may_elide: bool,
    /// The local that lives in that storage.
    pub named_result: Option<cpp::VariableId>,
    pub nrvo_obstacle: Option<crate::ir::NrvoObstacle>,
    /// For a thunk that repeats its function's body.
    pub result_adjustment: Option<Adjustment>,
    /// In the initialiser of a handler's parameter.
    pub caught: Option<Place>,
    /// The long runs of cleanups that returns have written out, by where they start.
    pub exits: FxHashMap<PadId, LabelId>,
    /// What those return. It is declared at the start of the function.
    pub exit_value: Option<LocalId>,
    pub in_statement_expression: bool,
    /// For the trace, while a `return` copies or moves.
    pub why_not_elided: Option<String>,
    pub coroutine: Option<super::coroutines::Suspensions>,
}

/// What the code so far has done with a local.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub address_taken: bool,
    pub assigned_at: u32,
}

/// An object that is to be initialised or destroyed. Its place can be evaluated again and again.
#[derive(Clone)]
pub(super) struct Object {
    pub place: Place,
    pub role: Role,
}

#[derive(Clone)]
pub(super) enum Role {
    Complete,
    /// A `[[no_unique_address]]` member, whose tail padding is not its own.
    OverlappingMember,
    Base {
        vtt: Option<Expr>,
    },
}

impl Object {
    pub fn complete(place: Place) -> Self {
        Self { place, role: Role::Complete }
    }
}

/// A state of the stack of cleanups: its top entry.
pub(super) type Mark = Option<PadId>;

/// An entry of the stack of cleanups. Entries are never removed, so an earlier state can be returned to.
#[derive(Clone)]
pub(super) struct Entry {
    pub parent: Mark,
    pub cleanup: Pending,
    /// Where an exception goes while this entry is on top.
    pub unwind: Unwind,
    pub is_reached: bool,
}

/// Something to do on the way out.
#[derive(Clone)]
pub(super) struct Pending {
    pub action: Action,
    pub lifetime: Lifetime,
    /// For an object that is built only on some paths, the flag that says whether it was.
    pub flag: Option<Place>,
    pub reason: Option<Reason>,
}

#[derive(Clone)]
pub(super) enum Action {
    Destroy(Object, cpp::Type),
    /// Destroys the first `count` elements, last first.
    DestroyElements {
        first: Expr,
        count: Expr,
        element: cpp::Type,
    },
    Call(FunctionId, Vec<Expr>),
    /// Frees a variable-length array, by going back to the mark that this place holds.
    ReleaseStack(Place),
    /// Tells the check that a temporary has gone.
    End(LocalId),
    /// The handlers of a try block.
    Catch,
    Terminate,
    /// Stands for the cleanups between a `goto` and its label, which may not have been seen yet.
    Jump(cpp::LabelId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lifetime {
    Scope,
    FullExpression,
    /// It undoes a part of an object, if an exception or a jump out of `({ ... })` leaves that unfinished.
    Construction,
    /// It runs only if an exception passes.
    Unwinding,
}

impl Lifetime {
    /// Whether the cleanup still holds once the construction that pushed it is complete.
    pub fn is_lasting(self) -> bool {
        matches!(self, Lifetime::Scope | Lifetime::FullExpression)
    }
}

/// The parts of the current full-expression that may not be evaluated.
#[derive(Default)]
pub(super) struct Branches {
    pub depth: u32,
    /// Declarations that must stand before the outermost of them.
    pub declarations: Block,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Jumps {
    pub break_to: Mark,
    pub continue_to: Mark,
    /// Where a loop that C cannot spell continues.
    pub continue_label: Option<LabelId>,
}

impl<'u, 'p> Builder<'u, 'p> {
    pub fn new(unit: &'u mut Unit<'p>, function: FunctionId) -> Self {
        Self {
            program: unit.program,
            span: unit.module.functions[function].symbol.span,
            unit,
            function,
            body: Body::default(),
            block: Block::new(),
            reasons: Vec::new(),
            frame: Frame::default(),
            variables: FxHashMap::default(),
            links: Vec::new(),
            usage: SecondaryMap::new(),
            clock: 0,
            cleanups: PrimaryMap::new(),
            top: None,
            branches: Branches::default(),
            jumps: Jumps::default(),
            labels: FxHashMap::default(),
        }
    }

    pub fn finish(mut self) {
        if let Some(local) = self.frame.exit_value {
            self.block.insert(0, Stmt::new(StmtKind::Declare(local, None), self.body.locals[local].span));
        }
        let mut body = Body { block: self.block, pad_count: self.cleanups.len() as u32, ..self.body };
        super::extents::record(&mut body);
        self.unit.module.functions[self.function].body = Some(body);
        self.unit.module.links.locals[self.function] = self.links;
    }

    pub fn types(&self) -> &Types {
        &self.unit.module.types
    }

    pub fn emit(&mut self, kind: StmtKind) {
        self.block.push(Stmt { kind, span: self.span, reasons: std::mem::take(&mut self.reasons) });
    }

    pub fn run(&mut self, expr: Expr) {
        self.emit(StmtKind::Expr(expr));
    }

    pub fn emit_if(&mut self, condition: Expr, then: Block) {
        self.emit(StmtKind::If { condition, then, otherwise: Block::new() });
    }

    /// Explains the next statement.
    pub fn because(&mut self, reason: Reason) {
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason);
        }
    }

    /// Explains the last statement that `lower` emits, if it emits any.
    pub fn explained(&mut self, reason: Reason, lower: impl FnOnce(&mut Self)) {
        let start = self.block.len();
        lower(self);
        let is_step = |stmt: &&mut Stmt| !matches!(stmt.kind, StmtKind::Cleanup(_) | StmtKind::Declare(_, None));
        if let Some(stmt) = self.block[start..].iter_mut().rfind(is_step) {
            stmt.reasons.insert(0, reason);
        }
    }

    /// Withdraws the reasons that wait for the next statement.
    pub fn take_reasons(&mut self) -> Vec<Reason> {
        std::mem::take(&mut self.reasons)
    }

    /// Collects what `lower` emits in a block of its own.
    pub fn nested<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> (Block, T) {
        let (outer, reasons, span) = (std::mem::take(&mut self.block), std::mem::take(&mut self.reasons), self.span);
        let result = lower(self);
        let unused = std::mem::replace(&mut self.reasons, reasons);
        self.reasons.extend(unused);
        self.span = span;
        (std::mem::replace(&mut self.block, outer), result)
    }

    pub fn block_of(&mut self, lower: impl FnOnce(&mut Self)) -> Block {
        self.nested(lower).0
    }

    /// A local that the compiler needs, not yet declared.
    pub fn new_local(&mut self, name: &str, ty: TypeId) -> LocalId {
        self.body.locals.push(Local { span: self.span, ..Local::new(name.to_owned(), ty, self.types()) })
    }

    pub fn local_place(&self, id: LocalId) -> Place {
        let local = &self.body.locals[id];
        Place { kind: PlaceKind::Local(id), ty: local.ty, volatile: local.volatile }
    }

    pub fn declare(&mut self, name: &str, ty: TypeId) -> Place {
        let local = self.new_local(name, ty);
        self.block.push(Stmt::new(StmtKind::Declare(local, None), self.span));
        self.local_place(local)
    }

    pub fn declare_as(&mut self, name: &str, value: Expr) -> Place {
        let local = self.new_local(name, value.ty);
        self.emit(StmtKind::Declare(local, Some(value)));
        self.local_place(local)
    }

    pub fn address(&mut self, place: Place) -> Expr {
        if let PlaceKind::Deref(pointer) = place.kind {
            return *pointer;
        }
        let ty = self.unit.module.types.pointer_to(place.ty);
        self.address_as(place, ty)
    }

    fn address_as(&mut self, place: Place, ty: TypeId) -> Expr {
        if let Some(local) = place.root_local() {
            self.usage[local].address_taken = true;
        }
        Expr::new(ExprKind::Address(place), ty)
    }

    pub fn address_of_global(&mut self, datum: Datum) -> Expr {
        let place = self.unit.global_place(datum);
        self.address(place)
    }

    /// The address of what the run-time support knows of a type.
    pub fn description_of(&mut self, ty: cpp::Type) -> Expr {
        self.address_of_global(Datum::Description(ty.unqualified()))
    }

    pub fn address_of_function(&mut self, function: FunctionId) -> Expr {
        let ty = self.unit.module.functions[function].ty;
        Expr::new(ExprKind::Function(function), self.unit.module.types.pointer_to(ty))
    }

    /// A pointer to the first element of an array.
    pub fn decay(&mut self, array: Place) -> Expr {
        let element = self.types().element(array.ty).unwrap_or(array.ty);
        if let PlaceKind::Deref(pointer) = array.kind {
            return self.pointer_cast(*pointer, element);
        }
        let ty = self.unit.module.types.pointer_to(element);
        self.address_as(array, ty)
    }

    /// The object of type `ty` that `pointer` points at.
    pub fn deref(&mut self, pointer: Expr, ty: TypeId) -> Place {
        let pointer = self.pointer_cast(pointer, ty);
        let kind = match pointer.kind {
            ExprKind::Address(place) if place.ty == ty => return place,
            ExprKind::PointerAdd(first, index) => match first.kind {
                ExprKind::Address(array) if array.ty != ty => PlaceKind::Index(Box::new(array), index),
                _ => PlaceKind::Deref(Box::new(Expr::new(ExprKind::PointerAdd(first, index), pointer.ty))),
            },
            _ => PlaceKind::Deref(Box::new(pointer)),
        };
        Place::new(kind, ty)
    }

    /// `pointer[index]`
    pub fn element(&mut self, pointer: Expr, index: Expr) -> Place {
        let ty = self.types().element(pointer.ty).unwrap_or(TypeId::CHAR);
        self.deref(pointer.offset(index), ty)
    }

    /// Makes `pointer` point at a `pointee`, with no more casts than C needs.
    pub fn pointer_cast(&mut self, pointer: Expr, pointee: TypeId) -> Expr {
        if self.types().element(pointer.ty) == Some(pointee) {
            return pointer;
        }
        let ty = self.unit.module.types.pointer_to(pointee);
        match pointer.kind {
            ExprKind::Cast(inner) if self.is_pointer(inner.ty) => self.pointer_cast(*inner, pointee),
            kind @ (ExprKind::ByteOffset(..) | ExprKind::Int(_)) => Expr::new(kind, ty),
            _ => pointer.cast(ty),
        }
    }

    pub fn is_pointer(&self, ty: TypeId) -> bool {
        matches!(self.types()[ty], Type::Pointer { .. })
    }

    pub fn field(&self, record: Place, index: u32) -> Place {
        let (ty, volatile) = (self.types().field(record.ty, index).ty, record.volatile);
        Place { kind: PlaceKind::Field(Box::new(record), index), ty, volatile }
    }

    pub fn part(&mut self, object: Place, class: ClassId, part: Part) -> Place {
        let index = self.unit.part_index(class, part);
        self.field(object, index)
    }

    pub fn class_type(&mut self, class: ClassId) -> TypeId {
        self.unit.ty(self.program[class].ty)
    }

    /// The class of an expression that analysis has shown to have one.
    pub fn class_of(&self, ty: cpp::Type) -> ClassId {
        self.program.types.class(ty).expect("analysis has checked that this is a class")
    }
}
