//! Compiles functions to machine code, on all cores.

use std::sync::atomic::{AtomicUsize, Ordering};

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::{ExternalName, LibCall};
use cranelift_codegen::isa::unwind::{UnwindInfo, systemv};
use cranelift_codegen::{Context, FinalizedMachReloc, FinalizedRelocTarget, timing};
use cranelift_entity::EntityRef;
use cranelift_frontend::FunctionBuilderContext;
use glassc_lowering::ir::FunctionId;
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::except_table::ExceptTable;
use crate::reference::Reference;
use crate::source_map::SourceMap;
use crate::translate::{self, Translation};
use crate::unit::{CodegenError, Unit};

/// In Cranelift's instructions.
const REUSE_LIMIT: usize = 2000;

pub(crate) struct MachineCode<'a> {
    pub(crate) function: FunctionId,
    pub(crate) bytes: Vec<u8>,
    pub(crate) align: u64,
    pub(crate) relocations: Vec<Relocation<'a>>,
    pub(crate) frame: systemv::UnwindInfo,
    pub(crate) except_table: Option<ExceptTable>,
    pub(crate) source_map: Option<SourceMap>,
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
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Cranelift would otherwise read the clock around each pass of each function.
struct NoProfiler;

impl timing::Profiler for NoProfiler {
    fn start_pass(&self, _: timing::Pass) -> Box<dyn std::any::Any> {
        Box::new(())
    }
}

struct Compiler {
    context: Context,
    builder: FunctionBuilderContext,
}

impl Compiler {
    fn new() -> Self {
        timing::set_thread_profiler(Box::new(NoProfiler));
        Self { context: Context::new(), builder: FunctionBuilderContext::new() }
    }

    fn compile<'a>(&mut self, unit: &Unit<'a>, function: FunctionId) -> Result<MachineCode<'a>, CodegenError> {
        // Clearing takes time in proportion to the buffers, so those of a huge function are not kept.
        if self.context.func.dfg.num_insts() > REUSE_LIMIT {
            *self = Self::new();
        }
        self.context.clear();
        let translation = translate::function(unit, function, &mut self.context.func, &mut self.builder);
        self.finish(unit, function, translation).map_err(|problem| CodegenError::Function {
            function: unit.module.functions[function].symbol.title.clone(),
            problem,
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
        let target = if is_plain { &*unit.quick_target } else { &*unit.target };
        let compiled = self.context.compile(target, &mut ControlPlane::default());
        let compiled = compiled.map_err(|error| format!("{:?}", error.inner))?;
        let Ok(Some(UnwindInfo::SystemV(frame))) = compiled.create_unwind_info(target) else {
            return Err("its frame cannot be described".to_owned());
        };

        let mut bytes = compiled.code_buffer().to_vec();
        let mut relocations = Vec::with_capacity(compiled.buffer.relocs().len());
        for relocation in compiled.buffer.relocs() {
            let mut relocation = resolve(relocation, &references).ok_or("it needs an unknown library routine")?;
            bypass_offset_table(unit, &mut relocation, &mut bytes);
            relocations.push(relocation);
        }
        let except_table = actions.finish(compiled.buffer.call_sites());
        let (align, source_map) = (compiled.buffer.alignment.into(), notes.map(|notes| notes.resolve(compiled)));
        shorten_epilogues(&self.context, &mut bytes);
        Ok(MachineCode { function, bytes, align, relocations, frame, except_table, source_map })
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

/// Cranelift frees the frame and then restores `%rsp` from `%rbp`, which holds the same value. That move stalls the
/// processor's tracking of the stack, and took a quarter of the time of a program made of small calls.
fn shorten_epilogues(context: &Context, code: &mut [u8]) {
    const EPILOGUE: [u8; 5] = [0x48, 0x89, 0xec, 0x5d, 0xc3]; // mov rsp, rbp; pop rbp; ret
    const SHORTER: [u8; 5] = [0x5d, 0xc3, 0xcc, 0xcc, 0xcc]; // pop rbp; ret; int3; int3; int3
    let Context { func, domtree, .. } = context;
    let ends =
        func.layout.blocks().filter(|&block| domtree.is_reachable(block)).filter_map(|it| func.layout.last_inst(it));
    let returns = ends.filter(|&end| func.dfg.insts[end].opcode().is_return()).count();
    let found: SmallVec<[usize; 4]> = (0..).zip(code.windows(5)).filter(|it| it.1 == EPILOGUE).map(|it| it.0).collect();
    // With more matches than returns, some constant happens to hold these bytes.
    if found.len() == returns {
        found.into_iter().for_each(|start| code[start..][..SHORTER.len()].copy_from_slice(&SHORTER));
    }
}

/// Cranelift loads every address from the GOT. For a symbol at a fixed distance, `mov` becomes `lea`.
fn bypass_offset_table(unit: &Unit, relocation: &mut Relocation, code: &mut [u8]) {
    const LEA: u8 = 0x8d;
    let is_near = match relocation.target {
        Reference::Function(function) => unit.binds_locally(unit.module.functions[function].symbol.linkage),
        Reference::Global(global) => unit.binds_locally(unit.module.globals[global].symbol.linkage),
        Reference::Constant { .. } | Reference::Routine(_) => true,
        Reference::Library(_) => false,
    };
    if is_near && relocation.kind == Reloc::X86GOTPCRel4 {
        // The opcode and the ModR/M byte come just before the displacement.
        code[relocation.offset as usize - 2] = LEA;
        relocation.kind = Reloc::X86PCRel4;
    }
}
