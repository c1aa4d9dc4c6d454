//! Compiles functions to machine code, on all cores.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::ir::{ExternalName, LibCall};
use cranelift_codegen::{FinalizedMachReloc, FinalizedRelocTarget};
use cranelift_entity::EntityRef;
use cranelift_frontend::FunctionBuilderContext;
use glassc_lowering::ir::FunctionId;
use rayon::prelude::*;

use crate::except_table::ExceptTable;
use crate::reference::Reference;
use crate::source_map::SourceMap;
use crate::template::{Template, Templates};
use crate::translate::{self, Translation};
use crate::unit::{CodegenError, Unit};

/// Past so many of Cranelift's instructions, a function's buffers are not used again.
const REUSE_LIMIT: usize = 2000;

pub(crate) struct MachineCode<'a> {
    pub(crate) function: FunctionId,
    pub(crate) template: Arc<Template>,
    pub(crate) bytes: Vec<u8>,
    pub(crate) relocations: Vec<Relocation<'a>>,
    pub(crate) except_table: Option<Box<ExceptTable>>,
    pub(crate) source_map: Option<Box<SourceMap>>,
}

impl MachineCode<'_> {
    /// The bytes that go before the function, and are no part of it.
    pub(crate) fn padding(&self) -> usize {
        self.template.start_in_line.unwrap_or(0)
    }
}

pub(crate) struct Relocation<'a> {
    pub(crate) offset: u32,
    pub(crate) kind: Reloc,
    pub(crate) target: Reference<'a>,
    pub(crate) addend: i64,
}

/// The results are in the order of `functions`.
pub(crate) fn compile_all<'a>(unit: &Unit<'a>, functions: &[FunctionId]) -> Result<Vec<MachineCode<'a>>, CodegenError> {
    // Each thread takes one function at a time, as their sizes differ widely, and reuses its buffers.
    let next = AtomicUsize::new(0);
    let work = |_| {
        let mut compiler = Compiler::new();
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        taken.map_while(move |index| Some((index, compiler.compile(unit, *functions.get(index)?))))
    };
    let threads = rayon::current_num_threads().min(functions.len());
    let mut results: Vec<_> = (0..threads).into_par_iter().flat_map_iter(work).collect();
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

struct Compiler {
    templates: Templates,
    builder: FunctionBuilderContext,
}

impl Compiler {
    fn new() -> Self {
        Self { templates: Templates::new(), builder: FunctionBuilderContext::new() }
    }

    fn compile<'a>(&mut self, unit: &Unit<'a>, function: FunctionId) -> Result<MachineCode<'a>, CodegenError> {
        let translation = translate::function(unit, function, self.templates.function(), &mut self.builder);
        let is_huge = self.templates.function().dfg.num_insts() > REUSE_LIMIT;
        let code = self.finish(unit, function, translation);
        self.templates.clear(!is_huge);
        if is_huge {
            self.builder = FunctionBuilderContext::new();
        }
        code.map_err(|problem| CodegenError::Function {
            function: glassc_link::demangle(&unit.module.functions[function].symbol.mangled),
            problem,
            span: unit.module.functions[function].symbol.span,
        })
    }

    fn finish<'a>(
        &mut self,
        unit: &Unit<'a>,
        function: FunctionId,
        translation: Translation<'a>,
    ) -> Result<MachineCode<'a>, String> {
        let Translation { references, actions, notes, is_plain, refusal } = translation;
        if let Some(refusal) = refusal {
            return Err(refusal.to_owned());
        }
        // The quick allocator's frames are up to three times g++'s, which a deep recursion would not survive.
        let usual = if unit.module.functions[function].is_often_called || unit.recursive.contains(function) {
            &unit.careful_target
        } else {
            &unit.target
        };
        let (template, source_map) = if is_plain || notes.is_some() {
            let (template, compiled) = self.templates.compile(if is_plain { &unit.quick_target } else { usual })?;
            (template, notes.map(|notes| notes.resolve(compiled)))
        } else {
            (self.templates.find_or_compile(usual)?, None)
        };

        let mut bytes = template.bytes.clone();
        let mut relocations = Vec::with_capacity(template.relocations.len());
        for relocation in &template.relocations {
            let mut relocation = resolve(relocation, &references).ok_or("it needs an unknown library routine")?;
            bypass_offset_table(unit, &mut relocation, &mut bytes);
            relocations.push(relocation);
        }
        let except_table = template.calls.as_ref().map(|calls| Box::new(actions.finish(calls)));
        Ok(MachineCode { function, template, bytes, relocations, except_table, source_map: source_map.map(Box::new) })
    }
}

fn resolve<'a>(relocation: &FinalizedMachReloc, references: &[Reference<'a>]) -> Option<Relocation<'a>> {
    let FinalizedRelocTarget::ExternalName(name) = &relocation.target else { return None };
    let target = match name {
        ExternalName::User(name) => references[name.index()],
        ExternalName::LibCall(LibCall::Memcpy) => Reference::Library("memcpy"),
        ExternalName::LibCall(LibCall::ElfTlsGetAddr) => Reference::Library("__tls_get_addr"),
        _ => return None,
    };
    Some(Relocation { offset: relocation.offset, kind: relocation.kind, target, addend: relocation.addend })
}

/// Cranelift loads every address from the GOT. For a symbol at a fixed distance, `mov` becomes `lea`.
fn bypass_offset_table(unit: &Unit, relocation: &mut Relocation, code: &mut [u8]) {
    const LEA: u8 = 0x8d;
    let is_near = match relocation.target {
        Reference::Function(function) => unit.binds_locally(unit.module.functions[function].symbol.linkage),
        Reference::Global(global) => unit.binds_locally(unit.module.globals[global].symbol.linkage),
        Reference::Constant { .. } | Reference::Routine(_) | Reference::Assembly(_) => true,
        Reference::Library(_) => false,
    };
    if is_near && relocation.kind == Reloc::X86GOTPCRel4 {
        // The opcode and the ModR/M byte come just before the displacement.
        code[relocation.offset as usize - 2] = LEA;
        relocation.kind = Reloc::X86PCRel4;
    }
}
