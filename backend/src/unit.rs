//! What every part of the back end reads: the module, the options and the target machine.

use cranelift_entity::EntitySet;
use glassc_frontend::program::Program;
use glassc_frontend::source::{PrefixMap, Span};
use glassc_lowering::ir::{FunctionId, Linkage, Module, recursive_functions};

use crate::target::{Effort, Target};

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    pub source_name: &'a str,
    /// Spend time on better code.
    pub optimize: bool,
    /// `-fPIC`: the object may go into a shared library, where another module can replace its definitions.
    pub shared: bool,
    /// No other object will define the same inline functions, so they need no sections of their own.
    pub whole_program: bool,
    /// `-march=x86-64`: no instruction that the first such processors lack.
    pub baseline_instructions: bool,
    /// The static variables of inline functions and templates are bound as `STB_GNU_UNIQUE`.
    pub unique_statics: bool,
    /// `-g`
    pub debug: Option<DebugOptions<'a>>,
}

#[derive(Clone, Copy)]
pub struct DebugOptions<'a> {
    /// What the module was lowered from.
    pub program: &'a Program,
    /// What the names of its files are relative to.
    pub directory: &'a str,
    /// `-fdebug-prefix-map`
    pub prefix_map: &'a PrefixMap,
}

#[derive(Debug, thiserror::Error)]
pub enum CodegenError {
    #[error("cannot generate code for `{function}`: {problem}")]
    Function { function: String, problem: String, span: Span },
    #[error("{0}")]
    Assembler(String),
    #[error("cannot write the object file: {0}")]
    Object(String),
}

impl CodegenError {
    pub(crate) fn object(error: impl ToString) -> Self {
        Self::Object(error.to_string())
    }
}

pub(crate) struct Unit<'a> {
    pub(crate) module: &'a Module,
    pub(crate) options: &'a Options<'a>,
    /// Generates code quickly.
    pub(crate) quick_target: Target,
    /// Generates code as the options ask.
    pub(crate) target: Target,
    /// For the functions that are often called, or recursive.
    pub(crate) careful_target: Target,
    /// Empty when optimising, since every function is then compiled with care.
    pub(crate) recursive: EntitySet<FunctionId>,
    /// Whether any record needs more than the stack's own alignment.
    pub(crate) has_overaligned_records: bool,
}

impl<'a> Unit<'a> {
    pub(crate) fn new(module: &'a Module, options: &'a Options<'a>) -> Result<Self, CodegenError> {
        let quick_target = Target::new(Effort::Quick, options).map_err(CodegenError::Object)?;
        let target = if options.optimize {
            Target::new(Effort::Thorough, options).map_err(CodegenError::Object)?
        } else {
            quick_target.clone()
        };
        let careful_target = if options.optimize {
            target.clone()
        } else {
            Target::new(Effort::Careful, options).map_err(CodegenError::Object)?
        };
        let has_overaligned_records = module.types.records.values().any(|record| record.align > 16);
        let recursive = if options.optimize { EntitySet::new() } else { recursive_functions(module) };
        Ok(Self { module, options, quick_target, target, careful_target, recursive, has_overaligned_records })
    }

    pub(crate) fn emitted_functions(&self) -> impl Iterator<Item = FunctionId> {
        let functions = self.module.functions.iter();
        functions.filter(|(_, function)| function.symbol.linkage.is_emitted() && function.body.is_some()).map(|it| it.0)
    }

    /// Whether a symbol is sure to end up in the same executable or library as the code that names it.
    pub(crate) fn binds_locally(&self, linkage: Linkage) -> bool {
        linkage == Linkage::Internal || (linkage.is_emitted() && !self.options.shared)
    }
}
