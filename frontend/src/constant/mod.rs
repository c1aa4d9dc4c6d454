//! Constant evaluation [expr.const]: an interpreter of the typed program that refuses undefined behaviour.
//!
//! An object is a tree of values. An address is an object and a byte offset, as it will be in the executable, and also
//! carries the bounds within which it may move. The type that is read or written then picks the subobject.

mod address;
mod allocation;
mod arithmetic;
mod bytes;
mod call;
mod dynamic;
mod expression;
mod failure;
mod initialize;
mod lanes;
mod library;
mod lifetime;
mod memory;
mod place;
mod potential;
mod result;
mod statement;
mod subobject;

use std::sync::Arc;

use address::{Address, Scalar};
pub use arithmetic::float_text;
use failure::Reason;
pub use failure::{NotConstant, Refusal};
use indexmap::IndexMap;
use memory::Object;
pub use potential::certain_failure;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::program::{ClassId, Expr, FunctionId, Program, Type, Value, Variable, VariableId, VariableProperties};
use crate::source::Span;

/// Values that are alive at once.
const MAX_CELLS: u64 = 1 << 22;
/// Only a raised `-fconstexpr-depth` comes near this.
const MAX_STACK: usize = 100 << 20;

/// Semantic analysis, which instantiates what the evaluator turns out to need.
pub trait Host {
    fn program(&self) -> &Program;
    /// The year of the language's standard.
    fn standard(&self) -> u32;
    fn array_of(&mut self, element: Type, length: u64) -> Type;
    fn require_body(&mut self, function: FunctionId);
    fn require_value(&mut self, variable: VariableId);
    /// A result points to the function.
    fn keep_function(&mut self, function: FunctionId);
    fn note_refusal(&mut self, refusal: Refusal);
}

#[derive(Debug)]
pub struct Initialized {
    pub value: Value,
    /// The temporaries whose lifetime the variable extends.
    pub temporaries: Vec<(VariableId, Value)>,
}

/// The value of a prvalue, or the address of a glvalue.
pub fn evaluate(host: &mut dyn Host, expr: &Expr) -> Result<Value> {
    let mut evaluator = Evaluator::new(host, expr.span);
    let value = evaluator.outermost(None, expr.ty, expr)?;
    evaluator.export(value)
}

/// The value with which `expr` leaves `variable`, which may point into itself.
pub fn evaluate_initializer(host: &mut dyn Host, variable: VariableId, expr: &Expr) -> Result<Initialized> {
    let Variable { ty, properties, .. } = host.program()[variable];
    let is_constexpr = properties.contains(VariableProperties::CONSTEXPR);
    let is_required = is_constexpr || properties.contains(VariableProperties::CONSTINIT);
    let mut evaluator = Evaluator::new(host, expr.span);
    evaluator.is_strict = is_constexpr;
    // Storage that a variable's destructor is to free must come from run time. Finding that out could take long.
    evaluator.may_allocate = is_required || evaluator.program().destructor_of(ty).is_none();
    let value = evaluator.outermost(Some(variable), ty, expr)?;
    Ok(Initialized { value: evaluator.export(value)?, temporaries: evaluator.export_temporaries()? })
}

fn stack_position() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

type Result<T, E = NotConstant> = std::result::Result<T, E>;

struct Evaluator<'h> {
    host: &'h mut dyn Host,
    /// What is being evaluated, for the message if it fails.
    span: Span,
    /// Locals and temporaries, as a stack.
    objects: Vec<Object>,
    serials: u32,
    /// The slots of the locals and temporaries that have a destructor to run.
    to_destroy: Vec<usize>,
    /// The polymorphic objects whose constructors or destructors are running, innermost last.
    unfinished: Vec<(Address, ClassId)>,
    /// How many objects are allocated and not yet freed.
    allocations: u32,
    may_allocate: bool,
    has_cxx20_rules: bool,
    /// The variables in scope in all frames, innermost last.
    bindings: Vec<(VariableId, Address)>,
    frame: Frame,
    /// The variable being initialised, which every frame can name.
    subject: Option<(VariableId, Address)>,
    /// The string literals met so far, by the address of their bytes.
    strings: IndexMap<(usize, Type), Arc<[u8]>, FxBuildHasher>,
    /// Where the first of them was last read.
    place_in_first_string: Option<i64>,
    /// The results of calls on plain numbers. As in g++, this makes a naive Fibonacci linear.
    results: FxHashMap<call::Key, Scalar>,
    watch: initialize::Watch,
    /// The program asks for a constant expression, not merely for whatever can be folded.
    is_strict: bool,
    steps: u32,
    max_steps: u32,
    /// Where the stack stood at the start.
    stack_start: usize,
    cells: u64,
}

#[derive(Clone, Copy, Default)]
struct Frame {
    function: Option<FunctionId>,
    /// Within a member of `std::allocator<T>`, the `T`.
    allocated: Option<Type>,
    depth: u32,
    first_binding: usize,
    this: Option<Address>,
    /// Where a result of class type goes.
    destination: Option<Address>,
}

impl<'h> Evaluator<'h> {
    fn new(host: &'h mut dyn Host, span: Span) -> Self {
        Evaluator {
            stack_start: stack_position(),
            max_steps: host.program().dialect.constexpr_steps,
            has_cxx20_rules: host.standard() > 2017,
            host,
            span,
            to_destroy: Vec::new(),
            unfinished: Vec::new(),
            allocations: 0,
            may_allocate: true,
            objects: Vec::new(),
            serials: 0,
            bindings: Vec::new(),
            frame: Frame::default(),
            subject: None,
            strings: IndexMap::default(),
            place_in_first_string: None,
            results: FxHashMap::default(),
            watch: initialize::Watch::default(),
            is_strict: false,
            steps: 0,
            cells: 0,
        }
    }

    fn program(&self) -> &Program {
        self.host.program()
    }

    fn refuse(&self, reason: Reason) -> NotConstant {
        NotConstant { span: self.span, reason }
    }

    fn fail<T>(&self, reason: Reason) -> Result<T> {
        Err(self.refuse(reason))
    }

    fn step(&mut self, span: Span) -> Result<()> {
        self.span = span;
        self.spend(1)
    }

    fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps = (u64::from(self.steps) + steps).try_into().unwrap_or(u32::MAX);
        if self.steps > self.max_steps { self.fail(Reason::TooManySteps) } else { Ok(()) }
    }
}
