//! Covariant results: an overrider may return a pointer to a derived class [class.virtual].
//!
//! ```text
//! Valve *Valve::clone();                  struct Valve *thunk(struct Pump *this) {
//! Pump *Pump::clone() override;               struct Pump *result = Pump__clone(this);
//!                                             return result ? &result->Valve : 0; }
//! ```

use glassc_frontend::program::{ClassId, FunctionId, Program};
use rustc_hash::FxHashSet;

/// Where a base lies in a class.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Location {
    pub virtual_base: Option<ClassId>,
    /// From the virtual base, if there is one.
    pub offset: u64,
}

impl Location {
    /// The location of something at `inner` within what lies here.
    fn then(self, inner: Location) -> Location {
        if inner.virtual_base.is_some() { inner } else { Location { offset: self.offset + inner.offset, ..self } }
    }
}

/// The class that an overrider returns, and where in it the overridden function's lies, if the addresses may differ.
pub(crate) fn result_conversion(
    program: &Program,
    overrider: FunctionId,
    overridden: FunctionId,
) -> Option<(ClassId, Location)> {
    let (derived, base) = (result_class(program, overrider)?, result_class(program, overridden)?);
    if derived == base {
        return None;
    }
    // Step by step, since each overrider's class may be the only unambiguous way to the next.
    let stepwise = locate_through(program, overrider, overridden, &mut FxHashSet::default());
    let location = stepwise.or_else(|| locate(program, derived, base, &mut FxHashSet::default()))?;
    (location != Location::default()).then_some((derived, location))
}

fn result_class(program: &Program, function: FunctionId) -> Option<ClassId> {
    let result = program.signature(function).result;
    program.types.class(program.types.pointee(result).or(program.types.referent(result))?)
}

fn locate_through(
    program: &Program,
    overrider: FunctionId,
    target: FunctionId,
    seen: &mut FxHashSet<FunctionId>,
) -> Option<Location> {
    if overrider == target {
        return Some(Location::default());
    }
    program[overrider].overrides.iter().find_map(|&next| {
        let rest = seen.insert(next).then(|| locate_through(program, next, target, seen))??;
        let (derived, base) = (result_class(program, overrider)?, result_class(program, next)?);
        Some(locate(program, derived, base, &mut FxHashSet::default())?.then(rest))
    })
}

fn locate(program: &Program, derived: ClassId, base: ClassId, seen: &mut FxHashSet<ClassId>) -> Option<Location> {
    if derived == base {
        return Some(Location::default());
    }
    program[derived].bases.iter().zip(&program.layout(derived).base_offsets).find_map(|(direct, &offset)| {
        let rest = seen.insert(direct.class).then(|| locate(program, direct.class, base, seen))??;
        let virtual_base = direct.is_virtual.then_some(direct.class);
        Some(Location { virtual_base, offset: if direct.is_virtual { 0 } else { offset } }.then(rest))
    })
}
