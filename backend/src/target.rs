//! The machine that code is made for, and the stages of Cranelift that a function goes through.

use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_codegen::{CodegenResult, Context};

use crate::polish;
use crate::unit::Options;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Effort {
    Quick,
    /// Quick, but for the allocation of registers.
    Careful,
    Thorough,
}

#[derive(Clone)]
pub(crate) struct Target {
    pub(crate) isa: OwnedTargetIsa,
    pub(crate) effort: Effort,
}

impl Target {
    pub(crate) fn new(effort: Effort, options: &Options) -> Result<Self, String> {
        let mut flags = settings::builder();
        for (name, value) in [
            // `polish` runs the optimiser, so as to add passes around it.
            ("opt_level", "none"),
            ("regalloc_algorithm", if effort == Effort::Quick { "single_pass" } else { "backtracking" }),
            ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
            ("machine_code_cfg_info", if effort == Effort::Thorough { "true" } else { "false" }),
            ("is_pic", "true"),
            ("tls_model", "elf_gd"),
            ("enable_llvm_abi_extensions", "true"),
            // A pointer to a member function tells virtual from plain by its lowest bit.
            ("log2_min_function_alignment", "1"),
        ] {
            flags.set(name, value).map_err(|error| error.to_string())?;
        }
        let mut machine = isa::lookup_by_name("x86_64-unknown-linux-gnu").map_err(|error| error.to_string())?;
        // Only an atomic operation on 16 bytes uses it.
        machine.enable("has_cmpxchg16b").map_err(|error| error.to_string())?;
        if !options.baseline_instructions {
            machine.enable("x86-64-v2").map_err(|error| error.to_string())?;
        }
        Ok(Self { isa: machine.finish(settings::Flags::new(flags)).map_err(|error| error.to_string())?, effort })
    }

    /// Leaves the machine code in the context.
    pub(crate) fn compile(&self, context: &mut Context) -> CodegenResult<()> {
        if self.effort == Effort::Thorough {
            polish::optimize(context, &*self.isa)?;
        }
        context.compile(&*self.isa, &mut ControlPlane::default()).map(drop).map_err(|error| error.inner)
    }
}
