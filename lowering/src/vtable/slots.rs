//! Which function slots a class's vtable has: those of its primary base, then one for each new function [ABI 2.5.2].

use glassc_frontend::layout::{OverrideKey, virtual_functions};
use glassc_frontend::program::{ClassId, FunctionId, FunctionName};
use rustc_hash::FxHashMap;

use super::covariant::result_conversion;
use super::{Variant, Vtables};

#[derive(Clone, Copy)]
pub(super) struct Origin {
    /// The function for which the slot was made.
    pub function: FunctionId,
    pub variant: Variant,
}

pub(super) struct Slots {
    pub origins: Vec<Origin>,
    /// Of the class's own functions.
    indices: FxHashMap<FunctionId, u32>,
}

impl Slots {
    pub(super) fn of(vtables: &Vtables, class: ClassId) -> Slots {
        let program = vtables.program;
        let primary = program.layout(class).primary_base;
        let mut origins = primary.map_or_else(Vec::new, |primary| vtables.slots(primary.class).origins.clone());
        let own: FxHashMap<_, _> =
            virtual_functions(program, class).map(|it| (OverrideKey::of(program, it), it)).collect();
        let mut indices = FxHashMap::default();
        for (index, origin) in origins.iter().enumerate() {
            // An overrider whose result must be adjusted leaves the old slot to a thunk, and takes a new one.
            if let Some(&overrider) = own.get(&OverrideKey::of(program, origin.function))
                && result_conversion(program, overrider, origin.function).is_none()
            {
                indices.entry(overrider).or_insert(index as u32);
            }
        }
        for function in virtual_functions(program, class) {
            indices.entry(function).or_insert_with(|| {
                let index = origins.len() as u32;
                origins.push(Origin { function, variant: Variant::Complete });
                if program[function].name == FunctionName::Destructor {
                    origins.push(Origin { function, variant: Variant::Deleting });
                }
                index
            });
        }
        Slots { origins, indices }
    }

    pub(super) fn index(&self, function: FunctionId) -> u32 {
        self.indices[&function]
    }
}
