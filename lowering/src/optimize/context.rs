//! What the passes know beyond the function at hand.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::memory::{Contents, library};
use crate::ir::{
    Call, Callee, Data, Expr, ExprKind, FloatKind, FunctionId, GlobalId, IntKind, Linkage, Module, Place, RecordId,
    Symbol, Target, Type, TypeId, Types,
};

/// The largest block that may leave the heap, and what `operator new` aligns each to.
pub const BLOCK_LIMIT: u64 = 192;
pub const BLOCK_ALIGNMENT: u64 = 16;
/// In bytes.
pub const VECTOR_SIZE: u64 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The module is all of an executable but for the system's libraries.
    pub whole_program: bool,
    /// It was merged from several sources, so two records may stand for one class.
    pub is_merged: bool,
    /// `-fPIC`: the code may go into a shared library, where another module can replace its definitions.
    pub shared: bool,
    /// The program keeps the rule that an object is accessed only by its own type, or as bytes [basic.lval].
    pub strict_aliasing: bool,
    /// `-fwrapv`
    pub signed_overflow_wraps: bool,
}

impl Options {
    pub fn is_replaceable(&self, symbol: &Symbol) -> bool {
        symbol.is_replaceable(self.shared)
    }

    /// Whether code outside the module may need the definition.
    pub fn is_needed_outside(&self, symbol: &Symbol) -> bool {
        // The system's libraries can call only C functions, `operator new` and `delete`, and names of their own.
        const KNOWN_TO_LIBRARIES: [&str; 8] = ["_Znw", "_Zna", "_Zdl", "_Zda", "_ZSt", "_ZNSt", "_ZNKSt", "_ZN9__gnu"];
        let name = &symbol.mangled;
        let is_known = || !name.starts_with("_Z") || KNOWN_TO_LIBRARIES.iter().any(|prefix| name.starts_with(prefix));
        symbol.is_kept
            || (matches!(symbol.linkage, Linkage::Export | Linkage::Weak) && (!self.whole_program || is_known()))
    }
}

/// What callers need to know of a function that has been optimised.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    /// Roughly, the number of machine instructions.
    pub size: u32,
    pub can_inline: bool,
    pub has_pads: bool,
    pub may_throw: bool,
    pub calls_to_itself: u32,
    pub calls_through_pointer: bool,
    pub reads_vptr: bool,
    /// What a call may change.
    pub writes: Contents,
    /// A bit for each parameter that, if it is a pointer, is not kept.
    pub borrowed: u32,
}

pub struct Knowledge {
    pub options: Options,
    pub summaries: SecondaryMap<FunctionId, Option<Summary>>,
    /// Functions that disappear when their one call is inlined.
    pub called_once: FxHashSet<FunctionId>,
    /// By their type, the functions whose address is taken other than by a vtable. Filled in once all are optimised.
    pub pointed_at: FxHashMap<TypeId, Vec<FunctionId>>,
    /// The program has a `memset` or a `memcpy` of its own, whose loop must not become a call of itself.
    pub defines_block_moves: bool,
    /// The program has an `operator new` or `delete` of its own, which the library's other forms may call.
    pub defines_allocation: bool,
    /// The vptrs that an object of each static class can have, as far as this module knows.
    vptrs: FxHashMap<RecordId, Vec<(GlobalId, u32)>>,
    /// The indices in each vtable at which a vptr can point.
    address_points: FxHashMap<GlobalId, Vec<u32>>,
    /// Types cannot be interned while functions are optimised in parallel.
    pointers: SecondaryMap<TypeId, Option<TypeId>>,
    /// Unsigned and signed, by the logarithm of their size.
    integers: [[TypeId; 2]; 4],
    /// By the type of their lanes.
    vectors: FxHashMap<TypeId, TypeId>,
    /// Arrays of bytes, one for each size of block that may leave the heap.
    blocks: Vec<TypeId>,
}

impl Knowledge {
    pub fn new(module: &mut Module, options: Options) -> Self {
        use IntKind::{Char, Int, Long, Short, UnsignedChar, UnsignedInt, UnsignedLong, UnsignedShort};
        let integers = [[UnsignedChar, Char], [UnsignedShort, Short], [UnsignedInt, Int], [UnsignedLong, Long]]
            .map(|kinds| kinds.map(|kind| module.types.intern(Type::Int(kind))));
        let floats = [FloatKind::Float, FloatKind::Double].map(|kind| module.types.intern(Type::Float(kind)));
        let vector_of = |&element: &TypeId| {
            let length = (VECTOR_SIZE / module.types.size(element)) as u8;
            (element, module.types.intern(Type::Vector { element, length }))
        };
        let vectors = integers.as_flattened().iter().chain(&floats).map(vector_of).collect();
        let lengths = (BLOCK_ALIGNMENT..=BLOCK_LIMIT).step_by(BLOCK_ALIGNMENT as usize);
        let blocks = lengths.map(|length| module.types.intern(Type::Array { element: TypeId::CHAR, length })).collect();
        let types: Vec<_> = module.types.iter().map(|(id, _)| id).collect();
        let pointers = types.into_iter().map(|ty| (ty, Some(module.types.pointer_to(ty)))).collect();
        let mut vptrs: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for point in module.address_points.iter().filter(|point| !is_abstract(module, point.vtable)) {
            point.classes.iter().for_each(|&class| vptrs.entry(class).or_default().push((point.vtable, point.index)));
        }
        let mut address_points: FxHashMap<_, Vec<_>> = FxHashMap::default();
        module
            .address_points
            .iter()
            .for_each(|point| address_points.entry(point.vtable).or_default().push(point.index));
        let defines = |names: &[&str]| {
            module.functions.values().any(|it| it.body.is_some() && names.contains(&it.symbol.mangled.as_str()))
        };
        let defines_block_moves = defines(&library::BLOCK_MOVES)
            || !library::BLOCK_MOVES.iter().all(|it| module.library_names.is_trusted(it));
        let defines_allocation = defines(&library::ALLOCATORS) || defines(&library::DEALLOCATORS);
        let (summaries, called_once, pointed_at) = Default::default();
        Self {
            options,
            summaries,
            called_once,
            pointed_at,
            defines_block_moves,
            defines_allocation,
            vptrs,
            address_points,
            pointers,
            integers,
            vectors,
            blocks,
        }
    }
}

fn is_abstract(module: &Module, vtable: GlobalId) -> bool {
    fn holds_pure_virtual(module: &Module, data: &Data) -> bool {
        match data {
            Data::Aggregate(parts) => parts.iter().any(|(_, part)| holds_pure_virtual(module, part)),
            _ => function_in(data).is_some_and(|id| module.functions[id].symbol.mangled == "__cxa_pure_virtual"),
        }
    }
    module.globals[vtable].data.as_ref().is_some_and(|data| holds_pure_virtual(module, data))
}

fn function_in(data: &Data) -> Option<FunctionId> {
    if let Data::Address { target: Target::Function(id), addend: 0 } = data { Some(*id) } else { None }
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub module: &'a Module,
    pub types: &'a Types,
    pub knowledge: &'a Knowledge,
}

impl<'a> Context<'a> {
    pub fn new(module: &'a Module, knowledge: &'a Knowledge) -> Self {
        Self { module, types: &module.types, knowledge }
    }

    pub fn pointer_to(self, ty: TypeId) -> TypeId {
        self.knowledge.pointers[ty].unwrap_or(TypeId::VOID_POINTER)
    }

    /// Of 1, 2, 4 or 8 bytes.
    pub fn integer(self, size: u64, is_signed: bool) -> TypeId {
        self.knowledge.integers[size.ilog2() as usize][usize::from(is_signed)]
    }

    pub fn vector_of(self, lane: TypeId) -> TypeId {
        self.knowledge.vectors[&lane]
    }

    /// An array of at least so many bytes.
    pub fn bytes(self, size: u64) -> TypeId {
        self.knowledge.blocks[((size - 1) / BLOCK_ALIGNMENT) as usize]
    }

    pub fn address_of(self, place: Place) -> Expr {
        let ty = self.pointer_to(place.ty);
        Expr::new(ExprKind::Address(place), ty)
    }

    pub fn is_pointer(self, ty: TypeId) -> bool {
        matches!(self.types[ty], Type::Pointer { .. })
    }

    /// The name of the function that a call reaches, if the system's libraries are to define it.
    pub fn library_callee(self, call: &Call) -> Option<&'a str> {
        let Callee::Direct(id) = call.callee else { return None };
        let symbol = &self.module.functions[id].symbol;
        (symbol.linkage == Linkage::Import && self.module.library_names.is_trusted(&symbol.mangled))
            .then_some(symbol.mangled.as_str())
    }

    /// Whether a cast between two scalar types keeps the bits.
    pub fn have_same_bits(self, first: TypeId, second: TypeId) -> bool {
        let is_integer = |ty| matches!(self.types[ty], Type::Int(_) | Type::Pointer { .. });
        first == second
            || (is_integer(first) && is_integer(second) && self.types.size(first) == self.types.size(second))
    }

    /// Whether a call made with one function type can reach a function of the other directly.
    pub fn can_call(self, made_with: TypeId, function: FunctionId) -> bool {
        let (call, callee) = (self.types.signature(made_with), self.module.signature(function));
        let agree = |first, second| first == second || (self.is_pointer(first) && self.is_pointer(second));
        (call.variadic, call.parameters.len()) == (callee.variadic, callee.parameters.len())
            && agree(call.result, callee.result)
            && call.parameters.iter().zip(&callee.parameters).all(|(&first, &second)| agree(first, second))
    }

    /// The scalar at this offset in a global that never changes, with its type.
    pub fn constant_at(self, global: GlobalId, mut offset: u64) -> Option<(&'a Data, TypeId)> {
        let global = &self.module.globals[global];
        if !global.read_only || self.knowledge.options.is_replaceable(&global.symbol) {
            return None;
        }
        let (mut data, mut ty) = (global.data.as_ref()?, global.ty);
        while let Data::Aggregate(parts) = data {
            if let Type::Array { element, .. } = self.types[ty] {
                let stride = self.types.size(element);
                let position = parts.binary_search_by_key(&offset.checked_div(stride)?, |part| part.0).ok()?;
                (data, ty, offset) = (&parts[position].1, element, offset % stride);
            } else {
                let mut fields = parts.iter().map(|(index, part)| (self.types.field(ty, *index as u32), part));
                let (field, part) =
                    fields.find(|(it, _)| it.bits.is_none() && (it.offset..it.offset + it.size).contains(&offset))?;
                (data, ty, offset) = (part, field.ty, offset - field.offset);
            }
        }
        (offset == 0 && !self.types.is_aggregate(ty)).then_some((data, ty))
    }

    pub fn function_at(self, vtable: GlobalId, offset: u64) -> Option<FunctionId> {
        function_in(self.constant_at(vtable, offset)?.0)
    }

    /// Each vptr that this module knows for a class, as a vtable and an offset, with the function in one of its slots.
    pub fn vptrs(self, class: RecordId, slot: u32) -> impl Iterator<Item = (GlobalId, i64, FunctionId)> {
        // Looking through every vtable of a huge hierarchy at every call would take quadratic time.
        const VPTR_LIMIT: usize = 64;
        let vptrs = self.knowledge.vptrs.get(&class).filter(|vptrs| vptrs.len() <= VPTR_LIMIT);
        vptrs.into_iter().flatten().filter_map(move |&(vtable, index)| {
            Some((vtable, 8 * i64::from(index), self.function_at(vtable, 8 * u64::from(index + slot))?))
        })
    }

    /// The first few places in a vtable at which a vptr can point, in bytes, each with its offset to top.
    pub fn address_points(self, vtable: GlobalId) -> impl Iterator<Item = (i64, i64)> {
        const POINT_LIMIT: usize = 8;
        let indices = self.knowledge.address_points.get(&vtable).into_iter().flatten().take(POINT_LIMIT);
        indices.filter_map(move |&index| {
            let to_top = match self.constant_at(vtable, 8 * u64::from(index - 2))?.0 {
                Data::Zero => 0,
                Data::Int(offset) => *offset as i64,
                Data::Float(_) | Data::Bytes(_) | Data::Address { .. } | Data::Aggregate(_) => return None,
            };
            Some((8 * i64::from(index), to_top))
        })
    }

    /// The functions of this module that a virtual call can reach, unless there are more than `limit`.
    pub fn overriders(self, class: RecordId, slot: u32, limit: usize) -> Option<Vec<FunctionId>> {
        let mut found = Vec::new();
        for (.., function) in self.vptrs(class, slot) {
            found.extend(Some(function).filter(|function| !found.contains(function)));
        }
        (found.len() <= limit).then_some(found)
    }
}
