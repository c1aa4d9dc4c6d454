//! Functions, variables and namespaces.

use std::sync::Arc;

use super::class::Access;
use super::expression::Expr;
use super::ids::{ClassId, FieldId, FunctionId, NamespaceId, Owner, VariableId};
use super::statement::{Handler, Stmt};
use super::template::{Instance, Instantiation};
use super::types::Type;
use super::value::Value;
use crate::name::Name;
use crate::operator::Operator;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Namespace {
    /// `Name::EMPTY` for the global namespace and for an unnamed one.
    pub name: Name,
    pub parent: Option<NamespaceId>,
    pub is_inline: bool,
    pub abi_tags: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FunctionName {
    Identifier(Name),
    Operator(Operator),
    Conversion(Type),
    Constructor,
    Destructor,
    Literal(Name),
}

impl FunctionName {
    /// `operator new`, `operator delete`, or their forms for arrays.
    pub fn is_allocation(self) -> bool {
        matches!(self, FunctionName::Operator(operator) if operator.is_allocation())
    }
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: FunctionName,
    pub owner: Owner,
    /// By the time that anything uses the function, an `auto` result is deduced and `noexcept` is computed.
    /// Constructors and destructors return `void`.
    pub ty: Type,
    /// The type as declared where that differs and is mangled: a template's dependent signature.
    pub pattern: Option<Type>,
    pub instance: Option<Instance>,
    pub instantiation: Instantiation,
    pub properties: FunctionProperties,
    pub access: Access,
    pub special: Option<SpecialMember>,
    /// For an inheriting constructor, the base whose constructor it stands for.
    pub inherited_from: Option<ClassId>,
    /// The nearest virtual function that it overrides along each path to a base.
    pub overrides: Vec<FunctionId>,
    pub asm_label: Option<Name>,
    pub abi_tags: Vec<Name>,
    /// Library and template functions have a body only if something uses them. A trivial member never has one.
    pub body: Option<Arc<Body>>,
    /// The name in the definition, or else in the first declaration.
    pub span: Span,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct FunctionProperties: u32 {
        /// Declared `static`: without `this` in a class, internal in a namespace.
        const STATIC = 1;
        const INLINE = 1 << 1;
        const CONSTEXPR = 1 << 2;
        const EXPLICIT = 1 << 3;
        const VIRTUAL = 1 << 4;
        const PURE = 1 << 5;
        const FINAL = 1 << 6;
        const DELETED = 1 << 7;
        /// Not written by the user at all.
        const IMPLICIT = 1 << 8;
        /// Implicit, or `= default` on its first declaration.
        const DEFAULTED = 1 << 9;
        /// A special member that does nothing, or copies bytes.
        const TRIVIAL = 1 << 10;
        const EXTERN_C = 1 << 11;
        const NO_RETURN = 1 << 12;
        const ALWAYS_INLINE = 1 << 13;
        const NO_INLINE = 1 << 14;
        const WEAK = 1 << 15;
        /// `__attribute__((used))`
        const KEEP = 1 << 16;
        /// `__attribute__((constructor))` and `((destructor))`
        const RUNS_AT_START = 1 << 17;
        const RUNS_AT_EXIT = 1 << 18;
        /// It was inline when its class was completed, so it cannot be the key function [ABI 5.2.3].
        const INLINE_IN_CLASS = 1 << 19;
        /// `__attribute__((gnu_inline))`: an inline definition serves only for inlining.
        const GNU_INLINE = 1 << 20;
        const RETURNS_TWICE = 1 << 21;
        /// `__attribute__((cold))`: seldom called.
        const COLD = 1 << 22;
        /// `__attribute__((no_sanitize))` and its kin: `--check` leaves it alone.
        const UNCHECKED = 1 << 23;
        /// A `STATIC` member that gets its object as its first argument [dcl.fct].
        const EXPLICIT_OBJECT = 1 << 28;
        /// It comes with `CONSTEXPR`.
        const CONSTEVAL = 1 << 27;
        /// The members that an explicit instantiation of their class leaves out.
        const DEFINED_BY_EACH_USER = Self::IMPLICIT.bits() | Self::DEFAULTED.bits() | Self::ALWAYS_INLINE.bits();
    }
}

impl Function {
    pub fn is(&self, properties: FunctionProperties) -> bool {
        self.properties.contains(properties)
    }

    pub fn is_constructor_or_destructor(&self) -> bool {
        matches!(self.name, FunctionName::Constructor | FunctionName::Destructor)
    }

    pub fn class(&self) -> Option<ClassId> {
        if let Owner::Class(class) = self.owner { Some(class) } else { None }
    }

    /// The class of `this`, for a non-static member function.
    pub fn this_class(&self) -> Option<ClassId> {
        self.class().filter(|_| !self.is(FunctionProperties::STATIC))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpecialMember {
    DefaultConstructor,
    CopyConstructor,
    MoveConstructor,
    CopyAssignment,
    MoveAssignment,
    Destructor,
}

/// A function's definition. Non-trivial synthesized members have one too, member by member.
///
/// A destructor's body leaves out the destruction of members and bases, which follows from the class. Falling off the
/// end of `main` is already a `return 0`.
#[derive(Clone, Debug)]
pub struct Body {
    pub parameters: Vec<VariableId>,
    /// A constructor's initialisers in the order that they run: all virtual bases (unless the class is abstract), the
    /// other direct bases, the fields. What is left uninitialised is absent. Each is a full-expression.
    pub initializers: Vec<SubobjectInitializer>,
    pub statements: Vec<Stmt>,
    /// The handlers of a function-try-block. Those of a constructor or destructor rethrow at their end.
    pub handlers: Vec<Handler>,
    /// Handlers around all the rest, which enforce a `throw(X)` specification.
    pub guards: Vec<Handler>,
    /// For a virtual destructor, the `operator delete` that its deleting variant calls.
    pub deallocator: Option<FunctionId>,
    pub coroutine: Option<Box<Coroutine>>,
    /// From the opening to the closing brace.
    pub span: Span,
}

/// The parts of a coroutine, in the order in which they run. The body's own statements only start it and return.
#[derive(Clone, Debug)]
pub struct Coroutine {
    pub promise: VariableId,
    /// The call of `operator new` for the frame.
    pub allocation: Expr,
    /// The `return` for when that gives null.
    pub on_failure: Option<Stmt>,
    pub deallocator: FunctionId,
    /// Each initialises a parameter's copy in the frame, which the parameter denotes from then on.
    pub copies: Vec<Expr>,
    pub promise_initializer: Option<Expr>,
    pub return_object: Vec<Stmt>,
    /// What those declare, if it is the result itself.
    pub named_result: Option<VariableId>,
    pub initial_await: Stmt,
    /// The written body within its handler, and the final await.
    pub statements: Vec<Stmt>,
}

impl Body {
    /// A coroutine's promise and parameters.
    pub fn frame_variables(&self) -> impl Iterator<Item = VariableId> {
        self.coroutine.iter().map(|coroutine| coroutine.promise).chain(self.parameters.iter().copied())
    }

    pub fn empty(parameters: Vec<VariableId>, span: Span) -> Body {
        Body {
            parameters,
            initializers: Vec::new(),
            statements: Vec::new(),
            handlers: Vec::new(),
            guards: Vec::new(),
            deallocator: None,
            coroutine: None,
            span,
        }
    }
}

#[derive(Clone, Debug)]
pub struct SubobjectInitializer {
    pub target: Subobject,
    pub value: Expr,
    /// Its place in the constructor's initialiser list, if that names it.
    pub position: Option<usize>,
}

impl SubobjectInitializer {
    pub fn is_written(&self) -> bool {
        self.position.is_some()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subobject {
    /// A delegating constructor's whole object.
    Delegate,
    Base(ClassId),
    VirtualBase(ClassId),
    /// A field, after the anonymous unions and structs that lead to it.
    Field(Vec<FieldId>),
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// `Name::EMPTY` for an unnamed parameter and for what analysis adds, such as an extended temporary.
    pub name: Name,
    pub owner: Owner,
    pub ty: Type,
    pub storage: Storage,
    pub properties: VariableProperties,
    pub access: Access,
    pub instance: Option<Instance>,
    pub instantiation: Instantiation,
    /// How many static locals of the same name the function declared earlier; for an extended temporary, how many
    /// the same variable extended earlier.
    pub discriminator: u32,
    /// For an extended temporary, the variable whose lifetime it shares.
    pub extended_by: Option<VariableId>,
    pub requested_align: Option<u64>,
    pub asm_label: Option<Name>,
    /// The value of a variable that is constant-initialised, or usable in constant expressions.
    pub value: Option<Arc<Value>>,
    /// The dynamic initialiser of a static or thread variable. It starts out zeroed, or as `value`.
    pub initializer: Option<Arc<Expr>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Automatic,
    Parameter,
    Static,
    Thread,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct VariableProperties: u16 {
        /// This translation unit defines it.
        const DEFINED = 1;
        /// In a namespace: `static`, or `const` and neither `extern` nor inline.
        const INTERNAL = 1 << 1;
        const INLINE = 1 << 2;
        const CONSTEXPR = 1 << 3;
        /// Constant expressions may read its `value` [expr.const].
        const USABLE_IN_CONSTANTS = 1 << 4;
        const EXTERN_C = 1 << 5;
        const WEAK = 1 << 6;
        const KEEP = 1 << 7;
        /// The parameter of a handler.
        const CAUGHT = 1 << 8;
        /// A local that analysis adds, such as the `begin` of a range-based `for`.
        const UNWRITTEN = 1 << 11;
        /// It holds the value of a template argument.
        const PARAMETER_OBJECT = 1 << 12;
        const CONSTINIT = 1 << 13;
/// A template's first phase declared it, and only an instance can tell its value or its address as a constant.
const DEPENDENT = 1 << 15;
    }
}

impl Variable {
    pub fn is(&self, properties: VariableProperties) -> bool {
        self.properties.contains(properties)
    }

    pub fn is_automatic(&self) -> bool {
        matches!(self.storage, Storage::Automatic | Storage::Parameter)
    }
}
