//! `_FORTIFY_SOURCE`: a call of the C library that writes into an object of known size goes to glibc's checking form.
//!
//! ```text
//! char name[4];
//! strcpy(name, text);          __strcpy_chk(name, text, 4);
//! ```
//!
//! It runs on what lowering gives, where an array member is still as the source names it, and again after the optimiser,
//! which leads more pointers back to their objects but may name any member that lies at an address.

use rustc_hash::FxHashMap;

use crate::ir::{
    Callee, Expr, ExprKind, Function, FunctionId, Linkage, Module, Place, PlaceKind, Signature, Symbol, Type, TypeId,
    VisitorMut,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    AsWritten,
    Optimized,
}

/// How a function's checking form differs from it.
#[derive(Clone, Copy)]
struct Check {
    /// The argument that is written through.
    buffer: Option<usize>,
    /// Where the further arguments go: the flag if there is one, then the buffer's size.
    place: usize,
    /// It formats, and the flag forbids `%n` in a writable format.
    has_flag: bool,
    /// From level 2, it must stay within a member.
    is_for_text: bool,
    /// Of the elements that the size counts.
    unit: u64,
}

fn check_of(function: &str) -> Option<Check> {
    let bytes = |buffer, place| Check { buffer: Some(buffer), place, has_flag: false, is_for_text: false, unit: 1 };
    let text = |buffer, place| Check { is_for_text: true, ..bytes(buffer, place) };
    let printing = |place| Check { buffer: None, has_flag: true, ..bytes(0, place) };
    Some(match function {
        "memcpy" | "memmove" | "mempcpy" | "memset" => bytes(0, 3),
        "explicit_bzero" => bytes(0, 2),
        "fread" => bytes(0, 1),
        "read" | "recv" => bytes(1, 3),
        "pread" | "pread64" => bytes(1, 4),
        "wmemcpy" | "wmemmove" | "wmemset" => Check { unit: 4, ..bytes(0, 3) },
        "strcpy" | "stpcpy" | "strcat" | "getcwd" | "gethostname" => text(0, 2),
        "strncpy" | "stpncpy" | "strncat" => text(0, 3),
        "fgets" => text(0, 1),
        "realpath" => text(1, 2),
        "readlink" => text(1, 3),
        "wcscpy" | "wcscat" => Check { unit: 4, ..text(0, 2) },
        "wcsncpy" | "wcsncat" => Check { unit: 4, ..text(0, 3) },
        "sprintf" | "vsprintf" => Check { has_flag: true, ..text(0, 1) },
        "snprintf" | "vsnprintf" => Check { has_flag: true, ..text(0, 2) },
        "printf" | "vprintf" => printing(0),
        "fprintf" | "vfprintf" | "dprintf" => printing(1),
        _ => return None,
    })
}

pub(crate) fn add_checks(module: &mut Module, stage: Stage) {
    if module.fortify_level == 0 {
        return;
    }
    let mut fortifier = Fortifier { module, stage, checking_forms: FxHashMap::default() };
    for id in fortifier.module.functions.keys() {
        if let Some(mut body) = fortifier.module.functions[id].body.take() {
            fortifier.block(&mut body.block);
            fortifier.module.functions[id].body = Some(body);
        }
    }
}

struct Fortifier<'a> {
    module: &'a mut Module,
    stage: Stage,
    checking_forms: FxHashMap<FunctionId, FunctionId>,
}

impl VisitorMut for Fortifier<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        expr.walk_mut(self);
        if let ExprKind::Call(call) = &mut expr.kind
            && let Callee::Direct(plain) = call.callee
            && let Some((place, added)) = self.added_arguments(plain, &call.arguments)
        {
            let checking = self.checking_form(plain, place, &added);
            call.arguments.splice(place..place, added);
            (call.callee, call.signature) = (Callee::Direct(checking), self.module.functions[checking].ty);
        }
    }
}

impl Fortifier<'_> {
    fn added_arguments(&self, callee: FunctionId, arguments: &[Expr]) -> Option<(usize, Vec<Expr>)> {
        let (symbol, is_strict) = (&self.module.functions[callee].symbol, self.module.fortify_level > 1);
        let check =
            check_of(&symbol.mangled).filter(|_| symbol.linkage == Linkage::Import && !symbol.span.is_users())?;
        let flag = check.has_flag.then(|| Expr::int(is_strict.into(), TypeId::INT));
        let size = match check.buffer {
            None if is_strict => None,
            None => return None,
            // The optimiser knows what these do, and would not know their checking forms.
            Some(_) if !check.is_for_text && self.stage == Stage::AsWritten => return None,
            Some(buffer) => {
                let within_member = check.is_for_text && is_strict && self.stage == Stage::AsWritten;
                let room = self.room_after(arguments.get(buffer)?, within_member)? / check.unit;
                let length = arguments.get(2).and_then(Expr::as_int).filter(|_| symbol.mangled.starts_with("mem"));
                if length.is_some_and(|length| length <= room.into()) {
                    return None;
                }
                Some(Expr::int(room.into(), TypeId::SIZE))
            }
        };
        Some((check.place, flag.into_iter().chain(size).collect()))
    }

    fn checking_form(&mut self, plain: FunctionId, place: usize, added: &[Expr]) -> FunctionId {
        let module = &mut *self.module;
        *self.checking_forms.entry(plain).or_insert_with(|| {
            let Function { symbol, .. } = &module.functions[plain];
            let name = format!("__{}_chk", symbol.mangled);
            let symbol = Symbol { mangled: name.clone(), title: name.clone(), name, ..symbol.clone() };
            if let Some((known, _)) = module.functions.iter().find(|(_, it)| it.symbol.mangled == symbol.mangled) {
                return known;
            }
            let mut signature: Signature = module.signature(plain).clone();
            signature.parameters.splice(place..place, added.iter().map(|argument| argument.ty));
            let ty = module.types.intern(Type::Function(signature));
            module.functions.push(Function { symbol, ty, ..module.functions[plain].clone() })
        })
    }

    /// At most how many bytes lie between a pointer and the end of its object.
    fn room_after(&self, pointer: &Expr, within_member: bool) -> Option<u64> {
        let types = &self.module.types;
        let past = |start, count: &Expr, unit: u64| {
            let distance = u64::try_from(count.as_int()?).ok()?.saturating_mul(unit);
            Some(self.room_after(start, within_member)?.saturating_sub(distance))
        };
        match &pointer.kind {
            ExprKind::Address(place) => self.room_from(place, within_member),
            ExprKind::Cast(operand) => self.room_after(operand, within_member),
            ExprKind::PointerAdd(start, count) => past(start, count, types.size(types.element(start.ty)?)),
            ExprKind::ByteOffset(start, count) => past(start, count, 1),
            _ => None,
        }
    }

    fn room_from(&self, place: &Place, within_member: bool) -> Option<u64> {
        let types = &self.module.types;
        let size = Some(types.size(place.ty)).filter(|&size| size > 0);
        match &place.kind {
            PlaceKind::Local(_) => size,
            PlaceKind::Global(_) => {
                size.filter(|_| types.as_record(place.ty).is_none_or(|it| !types[it].oddities.ends_in_flexible_array))
            }
            PlaceKind::Deref(pointer) => self.room_after(pointer, within_member),
            PlaceKind::Index(array, index) => {
                let distance = u64::try_from(index.as_int().unwrap_or(0)).ok()?.saturating_mul(types.size(place.ty));
                Some(self.room_from(array, within_member)?.saturating_sub(distance))
            }
            PlaceKind::Field(whole, index) => {
                let record = &types[types.as_record(whole.ty)?];
                // A last array is often declared shorter than the storage behind it.
                let is_last = record.is_union || *index as usize + 1 == record.fields.len();
                let is_bound = within_member && matches!(types[place.ty], Type::Array { .. }) && !is_last;
                let offset = record.fields[*index as usize].offset;
                size.filter(|_| is_bound).or_else(|| Some(self.room_from(whole, false)?.saturating_sub(offset)))
            }
        }
    }
}
