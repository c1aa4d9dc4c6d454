//! Runs Cranelift, once for each distinct piece of IR.
//!
//! The IR names other functions and globals only by number, so many small functions have the same: accessors,
//! constructors, and the instances of a template. They share one template of machine code, whose relocations each
//! fills in for itself.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cranelift_codegen::ir::{Function, TrapCode};
use cranelift_codegen::isa::unwind::{UnwindInfo, systemv};
use cranelift_codegen::{CompiledCode, Context, FinalizedMachReloc, MachTrap, timing};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::except_table::{self, CallRange};
use crate::polish::placement;
use crate::target::{Effort, Target};

/// In Cranelift's instructions. A larger function is unlikely to have a twin.
const SHARING_LIMIT: usize = 64;
/// A thread forgets its templates when it has this many. Those that recur are soon back.
const TEMPLATE_LIMIT: usize = 500;

pub(crate) struct Template {
    pub(crate) bytes: Vec<u8>,
    pub(crate) align: u64,
    /// Where in a cache line its loops would have it start.
    pub(crate) start_in_line: Option<usize>,
    pub(crate) relocations: Vec<FinalizedMachReloc>,
    pub(crate) frame: systemv::UnwindInfo,
    /// `None` when every exception simply passes through.
    pub(crate) calls: Option<Vec<CallRange>>,
}

/// One thread's compiler.
pub(crate) struct Templates {
    context: Context,
    known: FxHashMap<Box<[u8]>, Arc<Template>>,
    key: Key,
}

impl Templates {
    pub(crate) fn new() -> Self {
        timing::set_thread_profiler(Box::new(NoProfiler));
        Self { context: Context::new(), known: FxHashMap::default(), key: Key(Vec::new()) }
    }

    /// The function to be compiled next.
    pub(crate) fn function(&mut self) -> &mut Function {
        &mut self.context.func
    }

    /// Clearing takes time in proportion to the buffers, so those of a huge function are better not kept.
    pub(crate) fn clear(&mut self, keep_buffers: bool) {
        if keep_buffers {
            self.context.clear()
        } else {
            self.context = Context::new()
        }
        // Cranelift leaves these, and they would make every later function differ from its twins.
        self.context.func.dfg.exception_tables.clear();
    }

    pub(crate) fn find_or_compile(&mut self, target: &Target) -> Result<Arc<Template>, String> {
        if self.context.func.dfg.num_insts() > SHARING_LIMIT {
            return self.compile(target).map(|compiled| compiled.0);
        }
        self.key.0.clear();
        (target.effort, &self.context.func.stencil).hash(&mut self.key);
        if let Some(template) = self.known.get(self.key.0.as_slice()) {
            return Ok(Arc::clone(template));
        }
        let (template, _) = self.compile(target)?;
        if self.known.len() == TEMPLATE_LIMIT {
            self.known.clear();
        }
        self.known.insert(self.key.0.as_slice().into(), Arc::clone(&template));
        Ok(template)
    }

    pub(crate) fn compile(&mut self, target: &Target) -> Result<(Arc<Template>, &CompiledCode), String> {
        target.compile(&mut self.context).map_err(|error| format!("{error:?}"))?;
        let compiled = self.context.compiled_code().ok_or("Cranelift gave no code")?;
        let Ok(Some(UnwindInfo::SystemV(frame))) = compiled.create_unwind_info(&*target.isa) else {
            return Err("its frame cannot be described".to_owned());
        };
        let (buffer, mut bytes) = (&compiled.buffer, compiled.code_buffer().to_vec());
        shorten_epilogues(&self.context, &mut bytes);
        fault_on_division(buffer.traps(), &mut bytes);
        let (relocations, calls) = (buffer.relocs().to_vec(), except_table::call_ranges(buffer.call_sites()));
        let align = u64::from(buffer.alignment);
        let start_in_line = (target.effort == Effort::Thorough)
            .then(|| placement::best_start(&placement::backward_jumps(compiled), align as usize))
            .flatten();
        Ok((Arc::new(Template { bytes, align, start_in_line, relocations, frame, calls }), compiled))
    }
}

/// Cranelift guards a signed division with `ud2`, which raises SIGILL where programs expect SIGFPE. `div ah` is as
/// long, and always faults: its divisor is zero, or else its quotient is too large.
fn fault_on_division(traps: &[MachTrap], code: &mut [u8]) {
    const UD2: [u8; 2] = [0x0f, 0x0b];
    const DIV_AH: [u8; 2] = [0xf6, 0xf4];
    for trap in traps.iter().filter(|trap| trap.code == TrapCode::INTEGER_DIVISION_BY_ZERO) {
        if let Some(instruction @ &mut UD2) = code[trap.offset as usize..].first_chunk_mut() {
            *instruction = DIV_AH;
        }
    }
}

/// Keeps all that a hash would be computed from, so that equal keys mean equal IR.
struct Key(Vec<u8>);

impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("the bytes themselves are the key")
    }
}

/// Cranelift would otherwise read the clock around each pass of each function.
struct NoProfiler;

impl timing::Profiler for NoProfiler {
    fn start_pass(&self, _: timing::Pass) -> Box<dyn std::any::Any> {
        Box::new(())
    }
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

#[cfg(test)]
mod tests {
    use cranelift_codegen::ir::{BlockCall, ExceptionTableData, Signature};
    use cranelift_codegen::isa::CallConv;

    use super::*;

    #[test]
    fn a_cleared_function_keeps_nothing_of_the_last() {
        let mut templates = Templates::new();
        let flow = &mut templates.function().dfg;
        let (signature, block) = (flow.signatures.push(Signature::new(CallConv::SystemV)), flow.make_block());
        let normal_return = BlockCall::new(block, [], &mut flow.value_lists);
        flow.exception_tables.push(ExceptionTableData::new(signature, normal_return, []));
        templates.clear(true);
        assert!(templates.function().stencil == Function::new().stencil);
    }
}
