//! Remembers the answers of `dynamic_cast`.
//!
//! ```text
//! p = __dynamic_cast(s, &Shape, &Circle, 0);      entry = cache[vptr >> 4 & 255];
//!                                                 p = entry >> 16 == vptr ? s + (short)entry : search(...);
//! ```
//!
//! Invariant: for one source and target type, the distance from operand to result depends only on the operand's vptr.
//! That holds during construction too, when the vptr points into a construction vtable. An entry packs the vptr and the
//! distance into one word, which is read and written atomically, so threads need no lock.
//!
//! Only vtables of the executable or library that holds the cache are remembered. Another library could be unloaded,
//! and the address of its vtable used again for a different class.

use rustc_hash::FxHashMap;

use super::flat::{self, branch};
use crate::ir::{
    BinaryOp, Block, Body, Call, Callee, Data, Expr, ExprKind, Function, FunctionId, Global, GlobalId, GlobalRole,
    Inlining, IntKind, Intrinsic, Module, Place, PlaceKind, Signature, Span, Stmt, StmtKind, Symbol, Type, TypeId,
    Types, Unwind, VisitorMut,
};

const ENTRIES: i128 = 256;
/// Two address points are at least 16 bytes apart.
const HASH_SHIFT: i128 = 4;
const DISTANCE_BITS: i128 = 16;
/// The distance that stands for a cast that fails.
const FAILS: i128 = i16::MIN as i128;

pub fn install(module: &mut Module) {
    let is_runtime = |function: &Function| function.symbol.mangled == "__dynamic_cast" && function.body.is_none();
    let Some((runtime, _)) = module.functions.iter().find(|(_, function)| is_runtime(function)) else { return };
    let (users, word_pointer) = (module.functions.keys(), module.types.pointer_to(TypeId::SIZE));
    let mut parameters = module.signature(runtime).parameters.clone();
    if parameters != [TypeId::VOID_POINTER, TypeId::VOID_POINTER, TypeId::VOID_POINTER, TypeId::LONG] {
        return;
    }
    parameters.push(word_pointer);
    let signature = Signature { parameters, result: TypeId::VOID_POINTER, variadic: false, has_result_pointer: false };
    let ty = module.types.intern(Type::Function(signature));

    let search = Builder::new(module, ty).search(runtime);
    let lookup = Builder::new(module, ty).lookup(search);
    let mut redirector = Redirector { module, runtime, lookup, caches: FxHashMap::default() };
    for id in users {
        if let Some(mut body) = redirector.module.functions[id].body.take() {
            redirector.block(&mut body.block);
            redirector.module.functions[id].body = Some(body);
        }
    }
}

struct Redirector<'a> {
    module: &'a mut Module,
    runtime: FunctionId,
    lookup: FunctionId,
    /// By the `type_info`s of the source and the target.
    caches: FxHashMap<(GlobalId, GlobalId), GlobalId>,
}

impl VisitorMut for Redirector<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        expr.walk_mut(self);
        if let ExprKind::Call(call) = &mut expr.kind
            && call.callee == Callee::Direct(self.runtime)
            && let Some(types) = addressed_global(&call.arguments[1]).zip(addressed_global(&call.arguments[2]))
        {
            let cache = self.cache(types);
            let place = Place::new(PlaceKind::Global(cache), self.module.globals[cache].ty);
            call.arguments.push(Expr::new(ExprKind::Address(place), self.module.types.pointer_to(TypeId::SIZE)));
            (call.callee, call.signature) = (Callee::Direct(self.lookup), self.module.functions[self.lookup].ty);
        }
    }
}

impl Redirector<'_> {
    fn cache(&mut self, types: (GlobalId, GlobalId)) -> GlobalId {
        let number = self.caches.len();
        *self.caches.entry(types).or_insert_with(|| {
            self.module.globals.push(Global {
                gap: 0,
                symbol: Symbol::internal(format!("__cast_cache_{number}")),
                ty: self.module.types.intern(Type::Array { element: TypeId::SIZE, length: ENTRIES as u64 }),
                align: 8,
                data: Some(Data::Zero),
                read_only: false,
                thread_local: false,
                role: GlobalRole::Variable,
            })
        })
    }
}

fn addressed_global(pointer: &Expr) -> Option<GlobalId> {
    match &pointer.kind {
        ExprKind::Cast(operand) => addressed_global(operand),
        ExprKind::Address(Place { kind: PlaceKind::Global(global), .. }) => Some(*global),
        _ => None,
    }
}

/// Writes one of the two functions. Both take the arguments of `__dynamic_cast`, and a pointer into the cache.
struct Builder<'a> {
    module: &'a mut Module,
    ty: TypeId,
    body: Body,
    parameters: Vec<Expr>,
}

impl<'a> Builder<'a> {
    fn new(module: &'a mut Module, ty: TypeId) -> Self {
        let mut body = Body::default();
        let names = ["object", "source", "target", "hint", "cache"].into_iter().map(str::to_owned);
        let types = &module.types;
        let parameters = names.zip(&types.signature(ty).parameters);
        let parameters =
            parameters.map(|(name, &ty)| flat::new_local(&mut body.locals, types, name, ty).read()).collect();
        body.parameters = body.locals.keys().collect();
        Self { module, ty, body, parameters }
    }

    fn lookup(mut self, search: FunctionId) -> FunctionId {
        let (object, cache) = (self.parameters[0].clone(), self.parameters[4].clone());
        let vptr = self.vptr();
        let hash = vptr.clone().binary(BinaryOp::ShiftRight, word(HASH_SHIFT)).binary(BinaryOp::And, word(ENTRIES - 1));
        let slot = self.declare("slot", cache.offset(hash));
        let entry = self.declare("entry", intrinsic(Intrinsic::AtomicLoad, vec![slot.clone()], TypeId::SIZE));

        let is_missing =
            entry.clone().binary(BinaryOp::ShiftRight, word(DISTANCE_BITS)).binary(BinaryOp::NotEqual, vptr);
        let searched = self.call(search, [&self.parameters[..4], &[slot]].concat());
        self.when(is_missing, StmtKind::Return(Some(searched)));

        let distance = entry.cast(short(&mut self.module.types)).cast(TypeId::LONG);
        let distance = self.declare("distance", distance);
        let fails = distance.clone().binary(BinaryOp::Equal, Expr::int(FAILS, TypeId::LONG));
        let found = Expr::new(ExprKind::ByteOffset(Box::new(object), Box::new(distance)), TypeId::VOID_POINTER);
        self.finish("__cast_lookup", Inlining::Always, fails.select(Expr::int(0, TypeId::VOID_POINTER), found))
    }

    fn search(mut self, runtime: FunctionId) -> FunctionId {
        let (object, slot) = (self.parameters[0].clone(), self.parameters[4].clone());
        let found = self.declare("found", self.call(runtime, self.parameters[..4].to_vec()));
        let vptr = self.vptr();
        let difference = found.clone().cast(TypeId::LONG).binary(BinaryOp::Subtract, object.cast(TypeId::LONG));
        let distance = found.clone().cast(TypeId::BOOL).select(difference.clone(), Expr::int(FAILS, TypeId::LONG));
        let distance = self.declare("distance", distance);

        // This function's code lies below the vtables of its module, and the cache above them.
        let this_function = ExprKind::Function(self.module.functions.next_key());
        let code = Expr::new(this_function, self.module.types.pointer_to(self.ty)).cast(TypeId::SIZE);
        let narrowed = distance.clone().cast(short(&mut self.module.types)).cast(TypeId::LONG);
        for obstacle in [
            vptr.clone().binary(BinaryOp::Less, code),
            vptr.clone().binary(BinaryOp::Greater, slot.clone().cast(TypeId::SIZE)),
            narrowed.binary(BinaryOp::NotEqual, distance.clone()),
            difference.binary(BinaryOp::Equal, Expr::int(FAILS, TypeId::LONG)),
        ] {
            self.when(obstacle, StmtKind::Return(Some(found.clone())));
        }

        let low = distance.cast(TypeId::SIZE).binary(BinaryOp::And, word((1 << DISTANCE_BITS) - 1));
        let entry = vptr.binary(BinaryOp::ShiftLeft, word(DISTANCE_BITS)).binary(BinaryOp::Or, low);
        self.push(StmtKind::Expr(intrinsic(Intrinsic::AtomicStore, vec![slot, entry], TypeId::VOID)));
        self.finish("__cast_search", Inlining::Never, found)
    }

    fn vptr(&mut self) -> Expr {
        let pointer = self.parameters[0].clone().cast(self.parameters[4].ty);
        self.declare("vptr", Place::new(PlaceKind::Deref(Box::new(pointer)), TypeId::SIZE).read())
    }

    fn push(&mut self, kind: StmtKind) {
        self.body.block.push(Stmt::new(kind, Span::default()));
    }

    fn declare(&mut self, name: &str, value: Expr) -> Expr {
        let local = self.body.locals.next_key();
        let place = flat::new_local(&mut self.body.locals, &self.module.types, name.to_owned(), value.ty);
        self.push(StmtKind::Declare(local, Some(value)));
        place.read()
    }

    fn when(&mut self, condition: Expr, then: StmtKind) {
        self.body.block.push(branch(condition, vec![Stmt::new(then, Span::default())], Block::new(), Span::default()));
    }

    fn call(&self, function: FunctionId, arguments: Vec<Expr>) -> Expr {
        let (callee, signature) = (Callee::Direct(function), self.module.functions[function].ty);
        let call = Call { callee, signature, arguments, unwind: Unwind::Never, span: Span::default() };
        Expr::new(ExprKind::Call(Box::new(call)), TypeId::VOID_POINTER)
    }

    fn finish(mut self, name: &str, inlining: Inlining, result: Expr) -> FunctionId {
        self.push(StmtKind::Return(Some(result)));
        let symbol = Symbol::internal(name.to_owned());
        self.module.functions.push(Function {
            body: Some(self.body),
            nothrow: true,
            inlining,
            is_rarely_called: inlining == Inlining::Never,
            ..Function::new(symbol, self.ty)
        })
    }
}

fn word(value: i128) -> Expr {
    Expr::int(value, TypeId::SIZE)
}

fn short(types: &mut Types) -> TypeId {
    types.intern(Type::Int(IntKind::Short))
}

fn intrinsic(intrinsic: Intrinsic, arguments: Vec<Expr>, ty: TypeId) -> Expr {
    Expr::new(ExprKind::Intrinsic(intrinsic, arguments), ty)
}
