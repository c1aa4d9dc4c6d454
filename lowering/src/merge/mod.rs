//! Joins the modules of several sources into one. Like a linker, it keeps one of each thing they share.

mod records;
mod renumbering;

use cranelift_entity::{EntityRef, PrimaryMap};
use glassc_frontend::source::Sources;
use rustc_hash::{FxHashMap, FxHashSet};

use self::records::Records;
use self::renumbering::Retyping;
use crate::ir::{AddressPoint, CoroutineParts, Function, Item, Linkage, Module, Origin, Symbol, VisitorMut};

/// Lets [`merge`] keep one copy of what a header declares `static`. The result is then fit only for reading.
pub fn share_statics_of_headers(module: &mut Module, sources: &Sources) {
    for item in module.items().collect::<Vec<_>>() {
        let symbol = module.symbol(item);
        if let Some((file, _)) = sources.resolve(symbol.span).filter(|(file, _)| file.index() > 0)
            && symbol.linkage == Linkage::Internal
        {
            module.links.headers.insert(item, sources.file(file).name.clone());
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// The result must compile.
    Compiling,
    /// A class of the library is one class, whichever headers each source took it from.
    Reading,
}

pub fn merge(mut modules: Vec<Module>, purpose: Use) -> Module {
    if modules.len() <= 1 {
        return modules.pop().unwrap_or_default();
    }
    let mut merger = Merger { merged: Module::default(), records: Records::new(purpose), items: FxHashMap::default() };
    modules.into_iter().enumerate().for_each(|(source, module)| merger.add(source, module));
    merger.finish()
}

/// Whether merging has done all that a linker would, which it has not if two items still share a name.
pub fn has_distinct_symbols(module: &Module) -> bool {
    let mut names = FxHashSet::default();
    module
        .items()
        .map(|item| module.symbol(item))
        .all(|symbol| names.insert(&symbol.mangled) && symbol.aliases.iter().all(|alias| names.insert(&alias.mangled)))
}

/// A symbol's name, and the header if it is a `static` one that sources share.
type Key = (String, Option<String>);

struct Merger {
    merged: Module,
    records: Records,
    items: FxHashMap<Key, Item>,
}

impl Merger {
    fn add(&mut self, source: usize, mut module: Module) {
        let mut renumbering = self.records.add(&mut self.merged, source, &module);
        renumbering.first_assembly = self.merged.assemblies.len() as u32;
        let mut taken = Vec::new();
        for item in module.items() {
            let (place, is_taken) = self.place_for(item, &module);
            // Where only the library calls a function, it may have had to give way to one that the user calls.
            if let (Item::Function(id), Item::Function(place)) = (item, place) {
                let (own, kept) = (&mut module.functions[id].symbol, &mut self.merged.functions[place].symbol);
                let (shorter, longer) = if own.name.len() < kept.name.len() { (own, kept) } else { (kept, own) };
                if longer.origin == Origin::Library {
                    longer.name.clone_from(&shorter.name);
                }
            }
            renumbering.items.insert(item, place);
            taken.extend(is_taken.then_some((item, place)));
        }
        let kept: FxHashSet<_> = taken.iter().map(|&(item, _)| item).collect();
        for point in module.address_points.iter().filter(|point| kept.contains(&Item::Global(point.vtable))) {
            let classes = point.classes.iter().map(|class| renumbering.records[class]).collect();
            self.merged.address_points.push(AddressPoint {
                vtable: renumbering.global_id(point.vtable),
                classes,
                ..*point
            });
        }
        for (item, place) in taken {
            self.merged.links.sources.insert(place, source);
            match (item, place) {
                (Item::Function(id), Item::Function(place)) => {
                    let body = module.functions[id].body.take();
                    self.merged.functions[place] = renumbering.function(&module.functions[id], body);
                    self.merged.links.functions[place] = module.links.functions[id];
                }
                (Item::Global(id), Item::Global(place)) => {
                    self.merged.globals[place] = renumbering.global(&module.globals[id], &module.types);
                    self.merged.links.globals[place] = module.links.globals[id];
                    self.merged.links.slot_notes[place] = std::mem::take(&mut module.links.slot_notes[id]);
                }
                _ => unreachable!("a place is of its item's kind"),
            }
        }
        let merged = &mut self.merged;
        merged.initializers.extend(module.initializers.iter().map(|&id| renumbering.function_id(id)));
        merged.finalizers.extend(module.finalizers.iter().map(|&id| renumbering.function_id(id)));
        merged.priorities.extend(module.priorities.iter().map(|(&id, &rank)| (renumbering.function_id(id), rank)));
        merged.roots.extend(module.roots.iter().map(|root| renumbering.items[root]));
        merged.coroutines.extend(module.coroutines.iter().map(|(&run, parts)| {
            let [run, resume, destroy] = [run, parts.resume, parts.destroy].map(|id| renumbering.function_id(id));
            (run, CoroutineParts { resume, destroy })
        }));
        merged.types.may_alias.extend(module.types.may_alias.iter().map(|ty| renumbering.types[&ty]));
        (merged.library_names, merged.fortify_level) = (module.library_names, module.fortify_level);
        merged.assemblies.append(&mut module.assemblies);
        merged.top_level_assembly.append(&mut module.top_level_assembly);
    }

    /// Where an item goes, and whether it is this source's that stays there.
    fn place_for(&mut self, item: Item, module: &Module) -> (Item, bool) {
        let (symbol, header) = (module.symbol(item), module.links.headers.get(&item));
        let twins = symbol.aliases.iter().filter(|alias| !alias.is_indirect).map(|alias| &alias.mangled);
        let names = std::iter::once(&symbol.mangled).chain(twins);
        let is_shared = symbol.linkage != Linkage::Internal || header.is_some();
        let keys: Vec<Key> = names.filter(|_| is_shared).map(|name| (name.clone(), header.cloned())).collect();
        // A project may hold several programs, each with its `main`.
        let known = keys.iter().filter_map(|key| self.items.get(key).copied()).find(|&known| {
            let are_rivals = [self.merged.symbol(known), symbol].iter().all(|it| it.linkage == Linkage::Export);
            std::mem::discriminant(&known) == std::mem::discriminant(&item) && !are_rivals
        });
        let is_taken = known.is_none_or(|known| strength(symbol) > strength(self.merged.symbol(known)));
        let place = known.unwrap_or_else(|| match item {
            Item::Function(id) => {
                let function = &module.functions[id];
                Item::Function(self.merged.functions.push(Function::new(symbol.clone(), function.ty)))
            }
            Item::Global(id) => Item::Global(self.merged.globals.push(module.globals[id].clone())),
        });
        self.items.extend(keys.into_iter().map(|key| (key, place)));
        (place, is_taken)
    }

    fn finish(self) -> Module {
        let mut module = self.merged;
        for hooks in [&mut module.initializers, &mut module.finalizers] {
            hooks.sort_by_key(|hook| module.priorities.get(hook).copied().unwrap_or(u16::MAX));
        }
        // A vtable that gave way to another source's has been noted twice.
        let mut seen = FxHashSet::default();
        module.address_points.retain(|point| seen.insert((point.vtable, point.index)));
        let global_types: PrimaryMap<_, _> = module.globals.values().map(|global| global.ty).collect();
        let mut retyping = Retyping { types: &mut module.types, global_types };
        module.functions.values_mut().flat_map(|it| &mut it.body).for_each(|body| retyping.block(&mut body.block));
        separate_namesakes(&mut module);
        module
    }
}

/// A definition takes the place of a declaration, and a sole one that of an inline or weak one.
fn strength(symbol: &Symbol) -> u8 {
    match symbol.linkage {
        Linkage::WeakImport => 0,
        Linkage::Import => 1,
        Linkage::AvailableExternally => 2,
        Linkage::Inline | Linkage::Weak => 3,
        Linkage::Export | Linkage::Internal => 4,
    }
}

/// In one file, the `static` things of different sources need different symbols.
fn separate_namesakes(module: &mut Module) {
    let functions = module.functions.values_mut().map(|function| &mut function.symbol);
    let mut symbols: Vec<_> = functions.chain(module.globals.values_mut().map(|global| &mut global.symbol)).collect();
    symbols.sort_by_key(|symbol| symbol.linkage == Linkage::Internal);
    let mut counts = FxHashMap::<String, u32>::default();
    for symbol in symbols {
        let aliases = symbol.aliases.iter_mut().map(|alias| (&mut alias.mangled, alias.linkage));
        for (name, linkage) in aliases.chain([(&mut symbol.mangled, symbol.linkage)]) {
            let count = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            if count > 1 && linkage == Linkage::Internal {
                *name += &format!(".{count}");
            }
        }
    }
}
