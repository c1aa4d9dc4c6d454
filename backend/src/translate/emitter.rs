//! Cranelift's function builder, with the bookkeeping that every part of the translation shares: blocks that may be
//! unreachable, constants, external names, and calls at the level of registers.

use std::ops::{Deref, DerefMut};

use cranelift_codegen::ir::types::{I64, I128};
use cranelift_codegen::ir::{
    AbiParam, ArgumentPurpose, Block, BlockArg, ExceptionTableData, ExceptionTableItem, ExceptionTag, ExtFuncData,
    ExternalName, FuncRef, GlobalValue, GlobalValueData, InstBuilder, SigRef, Signature, TrapCode, Type,
    UserExternalName, Value,
};
use cranelift_codegen::isa::{CallConv, TargetFrontendConfig};
use cranelift_frontend::FunctionBuilder;
use glassc_lowering::ir::StringLiteral;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::frame::SlidingFrame;
use crate::except_table::Action;
use crate::reference::Reference;
use crate::routine::{Routine, X87};

/// The results of a call, or the registers of an argument.
pub(super) type Values = SmallVec<[Value; 2]>;

type Parameters = SmallVec<[AbiParam; 8]>;

pub(super) struct Emitter<'f, 'a> {
    builder: FunctionBuilder<'f>,
    references: IndexSet<Reference<'a>, FxBuildHasher>,
    signatures: FxHashMap<(Parameters, SmallVec<[Type; 2]>), SigRef>,
    callees: FxHashMap<(Reference<'a>, SigRef), FuncRef>,
    symbols: FxHashMap<Reference<'a>, GlobalValue>,
    /// New blocks go to the end of the function, out of the way of the usual path.
    pub(super) is_cold: bool,
    pub(super) frame_size: u64,
    pub(super) sliding_frame: Option<SlidingFrame>,
    pub(super) refusal: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub(super) enum Callee<'a> {
    Named(Reference<'a>),
    Pointer(Value),
}

/// What happens when a call throws.
#[derive(Clone, Copy)]
pub(super) enum OnThrow {
    Pass,
    Terminate,
    /// The block takes the exception and the selector.
    Land(Block, Action),
}

/// Arguments in the order in which Cranelift is to hand out registers and then stack space.
#[derive(Default)]
pub(super) struct Arguments {
    parameters: Parameters,
    values: SmallVec<[Value; 8]>,
}

impl<'f, 'a> Emitter<'f, 'a> {
    pub(super) fn new(builder: FunctionBuilder<'f>) -> Self {
        Self {
            builder,
            references: IndexSet::default(),
            signatures: FxHashMap::default(),
            callees: FxHashMap::default(),
            symbols: FxHashMap::default(),
            is_cold: false,
            frame_size: 0,
            sliding_frame: None,
            refusal: None,
        }
    }

    pub(super) fn finish(mut self, target: TargetFrontendConfig) -> (Vec<Reference<'a>>, Option<&'static str>) {
        self.builder.seal_all_blocks();
        self.builder.finalize(target);
        (self.references.into_iter().collect(), self.refusal)
    }

    pub(super) fn new_block(&mut self) -> Block {
        let block = self.builder.create_block();
        if self.is_cold {
            self.set_cold_block(block);
        }
        block
    }

    /// Continues in a block to which no more jumps will be made.
    pub(super) fn enter(&mut self, block: Block) {
        self.switch_to_block(block);
        self.seal_block(block);
    }

    /// Ends the current block. One that cannot be reached does not make its target reachable.
    pub(super) fn jump(&mut self, target: Block, values: &[Value]) {
        if self.is_unreachable() {
            return self.abandon_block();
        }
        let arguments: SmallVec<[BlockArg; 2]> = values.iter().map(|&value| value.into()).collect();
        self.ins().jump(target, &arguments);
    }

    pub(super) fn branch(&mut self, condition: Value, then: Block, otherwise: Block) {
        self.ins().brif(condition, then, &[], otherwise, &[]);
    }

    /// Ends a block whose end control never reaches.
    pub(super) fn abandon_block(&mut self) {
        let is_begun = self.current_block().is_some_and(|block| self.func.layout.is_block_inserted(block));
        if is_begun || !self.is_unreachable() {
            self.ins().trap(TrapCode::unwrap_user(1));
        }
    }

    /// Opens a block for whatever follows the end of the current one.
    pub(super) fn begin_unreachable(&mut self) {
        let block = self.new_block();
        self.enter(block);
    }

    /// Control does not get past this point, and seldom gets to it.
    pub(super) fn diverge(&mut self) {
        self.mark_cold();
        self.abandon_block();
        self.begin_unreachable();
    }

    pub(super) fn mark_cold(&mut self) {
        if let Some(block) = self.current_block().filter(|&block| self.func.layout.entry_block() != Some(block)) {
            self.set_cold_block(block);
        }
    }

    pub(super) fn type_of(&self, value: Value) -> Type {
        self.func.dfg.value_type(value)
    }

    pub(super) fn integer(&mut self, ty: Type, value: i128) -> Value {
        if ty == I128 {
            let [low, high] = [value, value >> 64].map(|half| self.ins().iconst(I64, half as i64));
            return self.ins().iconcat(low, high);
        }
        self.ins().iconst(ty, (value as u64 & (u64::MAX >> (64 - ty.bits()))) as i64)
    }

    /// Widens or narrows an integer.
    pub(super) fn resize(&mut self, value: Value, to: Type, is_signed: bool) -> Value {
        match self.type_of(value).bits() {
            bits if bits == to.bits() => value,
            bits if bits > to.bits() => self.ins().ireduce(to, value),
            _ if is_signed => self.ins().sextend(to, value),
            _ => self.ins().uextend(to, value),
        }
    }

    pub(super) fn resize_unsigned(&mut self, value: Value, to: Type) -> Value {
        self.resize(value, to, false)
    }

    fn name(&mut self, reference: Reference<'a>) -> ExternalName {
        let index = self.references.insert_full(reference).0 as u32;
        ExternalName::User(self.func.declare_imported_user_function(UserExternalName { namespace: 0, index }))
    }

    pub(super) fn symbol_address(&mut self, reference: Reference<'a>) -> Value {
        let symbol = self.intern_symbol(reference, false);
        self.ins().symbol_value(I64, symbol)
    }

    pub(super) fn thread_local_address(&mut self, reference: Reference<'a>) -> Value {
        let symbol = self.intern_symbol(reference, true);
        self.ins().tls_value(I64, symbol)
    }

    pub(super) fn string_address(&mut self, string: &'a StringLiteral) -> Value {
        self.symbol_address(Reference::Constant { bytes: &string.bytes, align: string.unit_size })
    }

    fn intern_symbol(&mut self, reference: Reference<'a>, tls: bool) -> GlobalValue {
        self.symbols.get(&reference).copied().unwrap_or_else(|| {
            let name = self.name(reference);
            let symbol =
                self.create_global_value(GlobalValueData::Symbol { name, offset: 0.into(), colocated: false, tls });
            self.symbols.insert(reference, symbol);
            symbol
        })
    }

    pub(super) fn add_argument(&self, arguments: &mut Arguments, value: Value) {
        arguments.parameters.push(AbiParam::new(self.type_of(value)));
        arguments.values.push(value);
    }

    /// Calls something that does not throw, and whose arguments all fit in registers.
    pub(super) fn call_simple(&mut self, callee: Reference<'a>, values: &[Value], results: &[Type]) -> Values {
        let mut arguments = Arguments::default();
        values.iter().for_each(|&value| self.add_argument(&mut arguments, value));
        self.call(Callee::Named(callee), arguments, results, OnThrow::Pass)
    }

    pub(super) fn call_library(&mut self, name: &'static str, values: &[Value], result: Type) -> Value {
        self.call_simple(Reference::Library(name), values, &[result])[0]
    }

    /// Calls a function of one floating argument for its effect alone, at no cost to the values in registers.
    pub(super) fn call_preserving(&mut self, name: &'static str, value: Value) {
        let function = self.symbol_address(Reference::Library(name));
        let params = [I64, self.type_of(value)].map(AbiParam::new).into();
        let signature = self.import_signature(Signature { params, ..Signature::new(CallConv::PreserveAll) });
        self.plain_call(Callee::Named(Reference::Routine(Routine::CallPreserving)), signature, &[function, value]);
    }

    pub(super) fn call_x87(&mut self, operation: X87, values: &[Value], result: Type) -> Value {
        self.call_simple(Reference::Routine(Routine::X87(operation)), values, &[result])[0]
    }

    pub(super) fn call(
        &mut self,
        callee: Callee<'a>,
        arguments: Arguments,
        results: &[Type],
        throw: OnThrow,
    ) -> Values {
        let Arguments { parameters, values } = arguments;
        let signature = self.intern_signature(parameters, results);
        let handler = match throw {
            OnThrow::Pass => return self.plain_call(callee, signature, &values),
            OnThrow::Terminate => None,
            OnThrow::Land(pad, action) => {
                let pad = self.func.dfg.block_call(pad, &[BlockArg::TryCallExn(0), BlockArg::TryCallExn(1)]);
                Some(ExceptionTableItem::Tag(ExceptionTag::from_u32(action.0), pad))
            }
        };
        let next = self.new_block();
        let returned = results.iter().map(|&ty| self.append_block_param(next, ty)).collect();
        let passed_on: SmallVec<[BlockArg; 2]> = (0..results.len() as u32).map(BlockArg::TryCallRet).collect();
        let on_return = self.func.dfg.block_call(next, &passed_on);
        let table = self.func.dfg.exception_tables.push(ExceptionTableData::new(signature, on_return, handler));
        match callee {
            Callee::Named(reference) => {
                let function = self.intern_callee(reference, signature);
                self.ins().try_call(function, &values, table)
            }
            Callee::Pointer(pointer) => self.ins().try_call_indirect(pointer, &values, table),
        };
        self.enter(next);
        returned
    }

    fn plain_call(&mut self, callee: Callee<'a>, signature: SigRef, values: &[Value]) -> Values {
        let call = match callee {
            Callee::Named(reference) => {
                let function = self.intern_callee(reference, signature);
                self.ins().call(function, values)
            }
            Callee::Pointer(pointer) => self.ins().call_indirect(signature, pointer, values),
        };
        self.inst_results(call).into()
    }

    fn intern_signature(&mut self, parameters: Parameters, results: &[Type]) -> SigRef {
        *self.signatures.entry((parameters, results.into())).or_insert_with_key(|(parameters, results)| {
            let returns = results.iter().map(|&ty| AbiParam::new(ty)).collect();
            self.builder.import_signature(Signature {
                params: parameters.to_vec(),
                returns,
                call_conv: CallConv::SystemV,
            })
        })
    }

    fn intern_callee(&mut self, reference: Reference<'a>, signature: SigRef) -> FuncRef {
        self.callees.get(&(reference, signature)).copied().unwrap_or_else(|| {
            let name = self.name(reference);
            // A direct call reaches another module through the PLT.
            let callee = self.import_function(ExtFuncData { name, signature, colocated: true, patchable: false });
            self.callees.insert((reference, signature), callee);
            callee
        })
    }
}

impl Arguments {
    /// Cranelift copies these bytes to the stack.
    pub(super) fn add_block(&mut self, address: Value, size: u32) {
        self.parameters.push(AbiParam::special(I64, ArgumentPurpose::StructArgument(size)));
        self.values.push(address);
    }
}

impl<'f> Deref for Emitter<'f, '_> {
    type Target = FunctionBuilder<'f>;

    fn deref(&self) -> &Self::Target {
        &self.builder
    }
}

impl DerefMut for Emitter<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}
