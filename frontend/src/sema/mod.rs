//! Semantic analysis: from tokens to the typed program.
//!
//! Analysis pulls one declaration or statement at a time from the parser. It is lazy wherever the language allows:
//! the bodies of library and template functions, the signatures of function templates, default arguments and implicit
//! members are all analysed when first needed, and a system header's declarations when first asked for.
//! Lookup is filtered by token position, so a late analysis sees what an
//! early one would have.
//!
//! The rules of C++ call each other in every direction, so all of them are methods of one [`Sema`], a file to a rule.

#[macro_use]
mod report;

mod advice;
mod class;
mod context;
mod convert;
mod declare;
mod demand;
mod expr;
mod initialize;
mod lookup;
mod overload;
mod parse;
mod scope;
mod stmt;
mod template;
mod types;

use bumpalo::Bump;
use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;

pub use self::expr::builtin_names::has_builtin;
use self::prelude::*;
use self::report::Reports;
use crate::preprocess::Preprocessed;
use crate::syntax::{Memo, Parser};
use crate::token::Tokens;

/// What nearly every file of the analysis names.
mod prelude {
    pub(super) use super::Sema;
    pub(super) use super::context::Errors;
    pub(super) use super::expr::operand::Operand;
    pub(super) use super::initialize::Init;
    pub(super) use super::lookup::{Filter, Found, Qualifier};
    pub(super) use super::report::{Failed, Result};
    pub(super) use super::scope::{Declared, Entity, ScopeId, ScopeKind};
    pub(super) use super::template::first_phase::Dependence;
    pub(super) use crate::diagnostic::Diagnostic;
    pub(super) use crate::name::Name;
    pub(super) use crate::operator::Operator;
    pub(super) use crate::program::*;
    pub(super) use crate::source::Span;
    pub(super) use crate::syntax::tree::{self, Modifiers, TokenRange};
}

#[derive(Clone, Debug)]
pub struct Options {
    /// The year of the standard.
    pub standard: u32,
    pub ms_extensions: bool,
    pub permissive: bool,
    /// `-Wno-narrowing`, under which even a constant may be narrowed in braces.
    pub allows_narrowing: bool,
    pub elide_constructors: bool,
    pub access_control: bool,
    pub dialect: crate::dialect::Dialect,
    /// Give bodies to the inline members of `extern template` classes, for the optimiser.
    pub instantiate_extern_inlines: bool,
    /// Declare and settle every implicit member of the user's classes, for the views.
    pub describe_classes: bool,
    /// Names that a view will ask for, whether or not the program uses them.
    pub wanted_names: Vec<String>,
    /// The standard header that declares a name, for the advice on one that is missing.
    pub header_providing: fn(&str) -> Option<&'static str>,
    /// Under any but Itanium's, the program serves only to show layouts.
    pub abi: Abi,
    /// Nothing after the first error is of interest.
    pub stops_at_error: bool,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            standard: 2020,
            ms_extensions: false,
            permissive: false,
            allows_narrowing: false,
            elide_constructors: true,
            access_control: true,
            dialect: Default::default(),
            instantiate_extern_inlines: false,
            describe_classes: false,
            wanted_names: Vec::new(),
            header_providing: |_| None,
            abi: Abi::Itanium,
            stops_at_error: false,
        }
    }
}

/// Analyses a translation unit. The program is fit for lowering only if no diagnostic is an error.
pub fn analyze(preprocessed: Preprocessed, options: &Options) -> (Program, Vec<Diagnostic>) {
    let Preprocessed { sources, names, tokens, diagnostics, .. } = preprocessed;
    let mut program =
        Program { abi: options.abi, dialect: options.dialect.clone(), names, sources, ..Program::default() };
    let reports = Reports::after(diagnostics);
    if reports.diagnostics.iter().any(Diagnostic::is_error) {
        return (program, reports.diagnostics);
    }
    let (arena, memo) = (Bump::new(), Memo::new(&mut program.names, options.standard));
    let parser = Parser::new(&tokens, &arena, &memo);
    let mut sema = Sema { reports, ..Sema::new(program, options, &tokens, &arena, parser) };
    sema.predeclare();
    sema.declarations(TokenRange { start: 0, end: tokens.len().saturating_sub(1) as u32 });
    sema.define_all_demanded();
    sema.check_unused_parts();
    for error in std::mem::take(&mut sema.demand.unless_in_constant) {
        sema.report(error);
    }
    sema.record_constraints();
    if options.describe_classes {
        // The program does not need what the views ask for, so it is not to blame if that fails.
        sema.without_diagnostics(Sema::prepare_for_views);
    }
    (sema.program, sema.reports.diagnostics)
}

struct Sema<'a> {
    program: Program,
    options: &'a Options,
    tokens: &'a Tokens,
    index: lookup::Index,
    directives: lookup::Directives,
    arena: &'a Bump,
    parser: Parser<'a>,
    trees: parse::Trees<'a>,
    context: context::Context,
    observed: context::Observed,
    reports: Reports,
    scopes: scope::Scopes,
    demand: demand::Demand,
    classes: PrimaryMap<ClassId, class::ClassInfo<'a>>,
    functions: PrimaryMap<FunctionId, declare::function::FunctionInfo>,
    templates: PrimaryMap<TemplateId, template::TemplateInfo<'a>>,
    instances: template::Instances<'a>,
    first_phase: template::first_phase::FirstPhase<'a>,
    constraints: template::constraint::Constraints<'a>,
    expansions: Vec<template::pack::Expansion>,
    /// The functions whose bodies are being analysed, innermost last.
    bodies: Vec<stmt::BodyState>,
    closures: FxHashMap<ClassId, expr::capture::Captures>,
    /// The lambdas in default arguments and member initialisers, by their function or class and the first token of
    /// their body, each with what its captures do.
    default_closures: FxHashMap<(Owner, u32), (Expr, context::Observed)>,
    friendships: class::access::Friendships,
    declarations: declare::Records<'a>,
}

impl<'a> Sema<'a> {
    fn new(
        mut program: Program,
        options: &'a Options,
        tokens: &'a Tokens,
        arena: &'a Bump,
        parser: Parser<'a>,
    ) -> Self {
        program.namespaces.push(Namespace { name: Name::EMPTY, parent: None, is_inline: false, abi_tags: Vec::new() });
        let scopes = scope::Scopes::new();
        Sema {
            program,
            options,
            tokens,
            index: Default::default(),
            directives: Default::default(),
            arena,
            parser,
            trees: Default::default(),
            context: context::Context::at(scopes.of_namespace(NamespaceId::GLOBAL)),
            observed: Default::default(),
            reports: Default::default(),
            scopes,
            demand: Default::default(),
            classes: PrimaryMap::new(),
            functions: PrimaryMap::new(),
            templates: PrimaryMap::new(),
            instances: Default::default(),
            first_phase: Default::default(),
            constraints: Default::default(),
            expansions: Vec::new(),
            bodies: Vec::new(),
            closures: FxHashMap::default(),
            default_closures: FxHashMap::default(),
            friendships: Default::default(),
            declarations: Default::default(),
        }
    }

    fn kind(&self, ty: Type) -> TypeKind {
        self.program.types.kind(ty)
    }

    fn class_of(&self, ty: Type) -> Option<ClassId> {
        self.program.types.class(ty)
    }

    fn intern(&mut self, text: &str) -> Name {
        self.program.names.intern(text)
    }
}
