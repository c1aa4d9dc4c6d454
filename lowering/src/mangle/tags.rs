//! ABI tags [ABI 5.1.3.3]. A tag on a type that the symbol does not spell out passes to the name itself:
//! `std::string name()` is `_Z4nameB5cxx11v`.

use glassc_frontend::linkage::{self, Linkage};
use glassc_frontend::name::Name;
use glassc_frontend::program::{
    Arguments, ClassId, FunctionId, FunctionName, Instance, Owner, Program, TemplateArgument, Type, TypeKind,
    VariableId,
};
use rustc_hash::FxHashSet;

pub(super) fn of_function(program: &Program, id: FunctionId) -> Vec<Name> {
    let function = &program[id];
    let mut tags = Vec::new();
    if function.instance.is_none() && declares_result(function.name) {
        let signature = program.signature(id);
        tags = unspelled(program, signature.result, |spelled| {
            spelled.owner(function.owner);
            signature.parameters.iter().for_each(|&parameter| spelled.ty(parameter));
        });
        tags.retain(|_| linkage::of_function(program, id) != Linkage::Internal);
    }
    tags.extend(&function.abi_tags);
    tags
}

pub(super) fn of_variable(program: &Program, id: VariableId) -> Vec<Name> {
    let variable = &program[id];
    let mut tags = unspelled(program, variable.ty, |spelled| {
        spelled.owner(variable.owner);
        spelled.instance(variable.instance);
    });
    tags.retain(|_| linkage::of_variable(program, id) != Linkage::Internal);
    tags
}

/// Whether a function of this name is declared with a result type.
pub(super) fn declares_result(name: FunctionName) -> bool {
    !matches!(name, FunctionName::Constructor | FunctionName::Destructor | FunctionName::Conversion(_))
}

/// The tags of a type, less those of what the symbol spells out.
fn unspelled(program: &Program, ty: Type, visit_spelled: impl FnOnce(&mut Collector)) -> Vec<Name> {
    let collector = || Collector { program, tags: Vec::new(), seen: FxHashSet::default() };
    let mut wanted = collector();
    wanted.ty(ty);
    if !wanted.tags.is_empty() {
        let mut spelled = collector();
        visit_spelled(&mut spelled);
        wanted.tags.retain(|tag| !spelled.tags.contains(tag));
    }
    wanted.tags
}

struct Collector<'a> {
    program: &'a Program,
    tags: Vec<Name>,
    seen: FxHashSet<Arguments>,
}

impl Collector<'_> {
    fn ty(&mut self, ty: Type) {
        let program = self.program;
        match program.types.kind(ty) {
            TypeKind::Class(class) => self.class(class),
            TypeKind::Enum(id) => self.owner(program[id].owner),
            _ => program.types.parts(ty).into_iter().for_each(|part| self.ty(part)),
        }
    }

    fn class(&mut self, id: ClassId) {
        let class = &self.program[id];
        self.tags.extend(&class.abi_tags);
        self.owner(class.owner);
        self.instance(class.instance);
    }

    fn owner(&mut self, owner: Owner) {
        match owner {
            Owner::Namespace(id) => {
                self.tags.extend(&self.program[id].abi_tags);
                self.program[id].parent.into_iter().for_each(|parent| self.owner(Owner::Namespace(parent)));
            }
            Owner::Class(class) => self.class(class),
            Owner::Function(function) => {
                self.tags.extend(&self.program[function].abi_tags);
                self.owner(self.program[function].owner);
            }
        }
    }

    fn instance(&mut self, instance: Option<Instance>) {
        instance.into_iter().for_each(|instance| self.arguments(instance.arguments));
    }

    fn arguments(&mut self, arguments: Arguments) {
        if !self.seen.insert(arguments) {
            return;
        }
        for &argument in self.program.types[arguments].iter() {
            match argument {
                TemplateArgument::Type(ty) => self.ty(ty),
                TemplateArgument::Pack(pack) => self.arguments(pack),
                _ => {}
            }
        }
    }
}
