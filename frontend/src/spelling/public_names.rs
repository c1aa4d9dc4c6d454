//! What a person calls the library's private classes: `std::map<int, int>::iterator`, whichever headers made it.

use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;

use crate::program::{ClassId, Owner, Program, PublicName, TemplateArgument};

impl Program {
    /// Fills `public_names`, which only the views need.
    pub fn find_public_names(&mut self) {
        let heirs = self.public_heirs();
        let (mut names, mut bases_of_members) = (FxHashMap::default(), FxHashMap::default());
        for &(owner, name, class) in &self.class_aliases {
            let Owner::Class(owner) = owner else {
                let is_instance = self[class].span.is_system() && self[class].instance.is_some();
                if is_instance && self[class].owner == owner && !is_reserved(self.names.text(name)) {
                    names.entry(class).or_insert(PublicName::Alias(name));
                }
                continue;
            };
            let public = if self.is_private(owner) { heirs.get(&owner).map(|heirs| heirs[0]) } else { Some(owner) };
            if let Some(public) = public.filter(|&public| self.can_name(public, class))
                && self.is_private(class)
                && !is_reserved(self.names.text(name))
            {
                names.entry(class).or_insert(PublicName::Member(public, name));
                let bases = self[class].bases.iter().map(|base| base.class);
                for base in bases.filter(|&base| self.is_private(base) && self.can_name(public, base)) {
                    bases_of_members.entry(base).or_insert(PublicName::BaseOf(class));
                }
            }
        }
        for (base, heirs) in heirs {
            if let [only] = heirs[..] {
                names.entry(base).or_insert(PublicName::BaseOf(only));
            }
        }
        self.public_names = bases_of_members.into_iter().chain(names).collect();
    }

    /// The public classes of the library that derive from each private one.
    fn public_heirs(&self) -> FxHashMap<ClassId, Vec<ClassId>> {
        let mut heirs = FxHashMap::<_, Vec<_>>::default();
        for (heir, _) in self.classes.iter().filter(|&(id, class)| class.span.is_system() && !self.is_private(id)) {
            let mut derived = vec![heir];
            while let Some(class) = derived.pop() {
                for base in self[class].bases.iter().map(|base| base.class) {
                    if self.is_private(base) && self.can_name(heir, base) {
                        heirs.entry(base).or_default().push(heir);
                        derived.push(base);
                    }
                }
            }
        }
        heirs
    }

    /// Whether a class of the library has a name that is reserved to it, or lies in a scope that has [lex.name].
    pub fn is_private(&self, class: ClassId) -> bool {
        let class = &self[class];
        let in_private_scope = || match class.owner {
            Owner::Class(outer) => self.is_private(outer),
            Owner::Namespace(id) => !self[id].is_inline && is_reserved(self.names.text(self[id].name)),
            Owner::Function(_) => true,
        };
        class.span.is_system() && (is_reserved(self.names.text(class.name)) || in_private_scope())
    }

    /// A class is named only after one whose own name holds no private class as new as itself, so no name holds itself.
    fn can_name(&self, public: ClassId, private: ClassId) -> bool {
        let (mut waiting, mut seen) = (vec![TemplateArgument::Type(self[public].ty)], EntitySet::new());
        while let Some(argument) = waiting.pop() {
            match argument {
                TemplateArgument::Pack(pack) => waiting.extend(self.types[pack].iter()),
                TemplateArgument::Type(ty) => match self.types.class(ty) {
                    Some(class) if class >= private && self.is_private(class) => return false,
                    Some(class) if seen.insert(class) => {
                        waiting.extend(self[class].instance.iter().flat_map(|it| self.types[it.arguments].iter()));
                        match self[class].owner {
                            Owner::Class(outer) => waiting.push(TemplateArgument::Type(self[outer].ty)),
                            Owner::Function(function) if self[function].instantiation != Default::default() => {
                                return false;
                            }
                            Owner::Function(function) => waiting.push(TemplateArgument::Type(self[function].ty)),
                            Owner::Namespace(_) => {}
                        }
                    }
                    Some(_) => {}
                    None => waiting.extend(self.types.parts(ty).into_iter().map(TemplateArgument::Type)),
                },
                _ => {}
            }
        }
        self[public].span.is_system()
    }
}

pub fn is_reserved(name: &str) -> bool {
    name.starts_with('_')
}
