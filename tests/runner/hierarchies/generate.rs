//! A random, well-formed hierarchy of classes for each seed.

use fastrand::Rng;

/// The virtual functions to choose from: a name, parameters, and arguments for a call. `COVARIANT` returns a pointer.
pub const FUNCTIONS: [(&str, &str, &str); 6] =
    [("f", "", ""), ("g", "", ""), ("f", "int", "1"), ("h", "", ""), ("k", "double, long", "2, 3"), ("result", "", "")];
pub const COVARIANT: usize = 5;

/// What the covariant function returns. Each derives from the one before: at an offset, virtually, or in place.
pub const RESULTS: &str = "struct R0 { int tag = 7; }; struct Before { long before = 1; };
struct R1 : R0 {}; struct R2 : Before, R1 {}; struct R3 : virtual R2 { int own = 2; };
struct Other { virtual void other() {} }; struct R4 : Other, R3 {};\n";
const LAST_RESULT: usize = 4;

const SCALARS: &[&str] =
    &["char", "char", "short", "int", "int", "long", "long long", "float", "double", "long double", "wchar_t"];
const BIT_FIELDS: &[(&str, u32)] =
    &[("unsigned char", 8), ("short", 16), ("int", 32), ("unsigned", 32), ("long long", 64)];

/// Whose rules the classes must stay within.
#[derive(Clone, Copy, PartialEq)]
pub enum Oracle {
    Gxx,
    /// Without the corners of packing and overlapping in which clang's Itanium layouts are not g++'s, and without
    /// arrays of classes whose size under 32-bit Windows is no multiple of their alignment.
    Clang,
}

pub struct Class {
    pub bases: Vec<Base>,
    pub fields: Vec<Field>,
    pub functions: Vec<Function>,
    /// Without constructors and a destructor, so that it may be a POD.
    pub is_plain: bool,
    pub has_virtual_destructor: bool,
    pub attribute: &'static str,
    pub packing: Option<u32>,
    /// Which of `RESULTS` its covariant function returns.
    pub result: usize,
}

pub struct Base {
    pub class: usize,
    pub is_virtual: bool,
    pub is_public: bool,
}

pub enum Field {
    Scalar(&'static str),
    Array(&'static str, u32),
    Aligned(u32),
    Bits { ty: &'static str, width: u32, is_named: bool },
    Object { class: usize, may_overlap: bool },
    Objects(usize),
    DataPointer(usize),
    FunctionPointer(usize),
}

#[derive(Clone, Copy)]
pub struct Function {
    /// Into `FUNCTIONS`.
    pub index: usize,
    pub is_pure: bool,
}

/// The classes from a virtual base, or from the complete object, down to a subobject.
#[derive(Clone, PartialEq)]
pub struct Subobject {
    pub in_virtual_base: bool,
    pub path: Vec<usize>,
}

impl Subobject {
    pub fn class(&self) -> usize {
        *self.path.last().unwrap()
    }
}

/// Class `i` is named `Ci`, and uses only earlier classes.
pub struct Hierarchy {
    pub classes: Vec<Class>,
}

/// The chances, in percent, that give each seed its own character.
struct Chances {
    virtual_base: u32,
    no_fields: u32,
    function: u32,
    plain: u32,
    packing: u32,
}

impl Hierarchy {
    pub fn new(seed: u64, oracle: Oracle) -> Hierarchy {
        let mut random = Rng::with_seed(seed);
        let mut pick = |choices: &[u32]| choices[random.usize(..choices.len())];
        let chances = Chances {
            virtual_base: pick(&[0, 30, 50, 80]),
            no_fields: pick(&[15, 50, 80]),
            function: pick(&[0, 8, 25, 40]),
            plain: pick(&[0, 30, 80]),
            packing: pick(&[0, 0, 0, 25]),
        };
        let mut hierarchy = Hierarchy { classes: Vec::new() };
        for _ in 0..random.usize(3..=8) {
            hierarchy.add_class(&mut random, &chances, oracle);
        }
        hierarchy
    }

    fn add_class(&mut self, random: &mut Rng, chances: &Chances, oracle: Oracle) {
        let index = self.classes.len();
        let mut candidates: Vec<_> = (0..index).filter(|&class| self.subobjects(class).len() < 10).collect();
        random.shuffle(&mut candidates);
        candidates.truncate([0, 1, 1, 2, 2, 2, 3][random.usize(..7)]);
        let base =
            |class| Base { class, is_virtual: chance(random, chances.virtual_base), is_public: chance(random, 90) };
        let bases: Vec<_> = candidates.into_iter().map(base).collect();
        let inherited_result = bases.iter().map(|base| self.classes[base.class].result).max().unwrap_or(0);
        let field_count = if chance(random, chances.no_fields) { 0 } else { random.usize(1..=4) };
        let mut indices: Vec<_> = (0..FUNCTIONS.len()).filter(|_| chance(random, chances.function)).collect();
        random.shuffle(&mut indices);
        let attributes = ["alignas(32)", if oracle == Oracle::Gxx { "__attribute__((packed))" } else { "" }];
        let class = Class {
            bases,
            fields: (0..field_count).map(|_| self.field(random, oracle)).collect(),
            functions: indices.into_iter().map(|index| Function { index, is_pure: chance(random, 8) }).collect(),
            is_plain: chance(random, chances.plain),
            has_virtual_destructor: chance(random, chances.function),
            attribute: if chance(random, chances.packing) { attributes[random.usize(..2)] } else { "" },
            packing: chance(random, chances.packing).then(|| 1 << random.u32(..4)),
            result: (inherited_result + random.usize(..2)).min(LAST_RESULT),
        };
        // clang packs an empty base that asks for more alignment, and g++ does not.
        let is_disputed =
            oracle == Oracle::Clang && class.fields.iter().all(|field| matches!(field, Field::Bits { width: 0, .. }));
        self.classes.push(if is_disputed { Class { attribute: "", ..class } } else { class });
        if oracle == Oracle::Clang && self.inherits_two_covariant_overriders(index) {
            self.classes.pop();
            return;
        }
        for function in 0..FUNCTIONS.len() {
            if self.final_overriders(index, function).iter().any(|candidates| candidates.len() > 1) {
                self.classes[index].functions.push(Function { index: function, is_pure: false });
            }
        }
    }

    /// Microsoft's ABI has no way to order the slots that they add. clang also takes one overrider for two if it is
    /// reached through a repeated base.
    fn inherits_two_covariant_overriders(&mut self, class: usize) -> bool {
        let own = std::mem::take(&mut self.classes[class].functions);
        let is_ambiguous = self.final_overriders(class, COVARIANT).iter().any(|candidates| candidates.len() > 1);
        self.classes[class].functions = own;
        let subobjects = self.subobjects(class);
        let is_repeated =
            |it: &Subobject| self.has_virtual_bases(it.class()) && self.unique_base(class, it.class()).is_none();
        is_ambiguous || (self.final_overriders(class, COVARIANT).len() > 1 && subobjects.iter().any(is_repeated))
    }

    fn field(&self, random: &mut Rng, oracle: Oracle) -> Field {
        let scalar = SCALARS[random.usize(..SCALARS.len())];
        let (ty, bits) = BIT_FIELDS[random.usize(..BIT_FIELDS.len())];
        let usable = |&class: &usize| !self.is_abstract(class) && self.weight(class) < 12;
        let class = random.choice((0..self.classes.len()).filter(usable).collect::<Vec<_>>());
        match (random.u32(..24), class) {
            (0..=3, Some(class)) => Field::Object { class, may_overlap: oracle == Oracle::Gxx && chance(random, 40) },
            (4, Some(class)) if oracle == Oracle::Gxx || !self.has_virtual_bases(class) => Field::Objects(class),
            (5, Some(class)) if random.bool() => Field::DataPointer(class),
            (5, Some(class)) => Field::FunctionPointer(class),
            (6..=10, _) => Field::Bits { ty, width: random.u32(2..=bits), is_named: chance(random, 85) },
            (11, _) => Field::Bits { ty, width: 0, is_named: false },
            (12 | 13, _) => Field::Array(scalar, random.u32(1..=3)),
            (14, _) => Field::Aligned(1 << random.u32(1..=5)),
            _ => Field::Scalar(scalar),
        }
    }

    /// How many objects of class type a class holds, at most.
    fn weight(&self, class: usize) -> usize {
        let members = self.classes[class].fields.iter().map(|field| match *field {
            Field::Object { class, .. } => self.weight(class),
            Field::Objects(class) => 2 * self.weight(class),
            _ => 0,
        });
        1 + members.chain(self.classes[class].bases.iter().map(|base| self.weight(base.class))).sum::<usize>()
    }

    /// The complete object first.
    pub fn subobjects(&self, class: usize) -> Vec<Subobject> {
        let mut found = vec![Subobject { in_virtual_base: false, path: vec![class] }];
        let mut next = 0;
        while let Some(outer) = found.get(next).cloned() {
            for base in &self.classes[outer.class()].bases {
                let mut inner =
                    if base.is_virtual { Subobject { in_virtual_base: true, path: Vec::new() } } else { outer.clone() };
                inner.path.push(base.class);
                found.extend((!found.contains(&inner)).then_some(inner));
            }
            next += 1;
        }
        found
    }

    fn contains(&self, outer: &Subobject, inner: &Subobject) -> bool {
        let virtual_base = Subobject { in_virtual_base: true, path: vec![inner.path[0]] };
        (outer.in_virtual_base == inner.in_virtual_base && inner.path.starts_with(&outer.path))
            || (inner.in_virtual_base && self.subobjects(outer.class()).contains(&virtual_base))
    }

    /// For each subobject that declares the function, the declarations that could be its final overrider.
    fn final_overriders(&self, class: usize, index: usize) -> Vec<Vec<Function>> {
        let declared = |subobject: Subobject| {
            let function = self.classes[subobject.class()].functions.iter().find(|function| function.index == index)?;
            Some((subobject, *function))
        };
        let declarers: Vec<_> = self.subobjects(class).into_iter().filter_map(declared).collect();
        let is_outermost = |inner| !declarers.iter().any(|(outer, _)| outer != inner && self.contains(outer, inner));
        let outermost: Vec<_> = declarers.iter().filter(|(subobject, _)| is_outermost(subobject)).collect();
        let around = |inner| outermost.iter().filter(|(outer, _)| self.contains(outer, inner)).map(|it| it.1).collect();
        declarers.iter().map(|(subobject, _)| around(subobject)).collect()
    }

    /// A bit for each function that has a pure final overrider.
    pub fn pure_functions(&self, class: usize) -> u32 {
        let is_pure =
            |&index: &usize| self.final_overriders(class, index).iter().flatten().any(|function| function.is_pure);
        (0..FUNCTIONS.len()).filter(is_pure).map(|index| 1 << index).sum()
    }

    pub fn has_virtual_bases(&self, class: usize) -> bool {
        self.subobjects(class).iter().any(|it| it.in_virtual_base)
    }

    pub fn is_abstract(&self, class: usize) -> bool {
        self.pure_functions(class) != 0
    }

    pub fn has_virtual_destructor(&self, class: usize) -> bool {
        self.subobjects(class).iter().any(|it| self.classes[it.class()].has_virtual_destructor)
    }

    pub fn is_polymorphic(&self, class: usize) -> bool {
        self.has_virtual_destructor(class)
            || self.subobjects(class).iter().any(|it| !self.classes[it.class()].functions.is_empty())
    }

    /// The subobject of a base class, if there is exactly one.
    pub fn unique_base(&self, class: usize, base: usize) -> Option<Subobject> {
        let mut found: Vec<_> = self.subobjects(class).into_iter().filter(|it| it.class() == base).collect();
        found.pop().filter(|_| found.is_empty())
    }

    pub fn is_public_base(&self, class: usize, base: usize) -> bool {
        class == base || self.classes[class].bases.iter().any(|it| it.is_public && self.is_public_base(it.class, base))
    }

    /// A class's definition. `members` follows its fields; `body` gives the end of each virtual function.
    pub fn definition(&self, seed: u64, index: usize, members: &str, body: impl Fn(Function) -> String) -> String {
        let class = &self.classes[index];
        let base = |base: &Base| {
            let (sharing, access) =
                (if base.is_virtual { "virtual " } else { "" }, if base.is_public { "public" } else { "protected" });
            format!("{sharing}{access} s{seed}::C{}", base.class)
        };
        let bases = class.bases.iter().map(base).collect::<Vec<_>>().join(", ");
        let mut text =
            format!("struct {} C{index} {} {bases} {{\n", class.attribute, if bases.is_empty() { "" } else { ":" });
        text.extend(
            class
                .fields
                .iter()
                .enumerate()
                .map(|(at, field)| format!("  {};\n", field.declaration(seed, &format!("m{index}_{at}")))),
        );
        for &function in &class.functions {
            let (name, parameters, _) = FUNCTIONS[function.index];
            let result = if function.index == COVARIANT { format!("R{}*", class.result) } else { "void".to_owned() };
            let end = if function.is_pure { " = 0;".to_owned() } else { body(function) };
            text += &format!("  virtual {result} {name}({parameters}){end}\n");
        }
        match class.packing {
            Some(limit) => format!("#pragma pack(push, {limit})\n{text}{members}}};\n#pragma pack(pop)\n"),
            None => format!("{text}{members}}};\n"),
        }
    }
}

impl Field {
    fn declaration(&self, seed: u64, name: &str) -> String {
        match *self {
            Field::Scalar(ty) => format!("{ty} {name}"),
            Field::Array(ty, length) => format!("{ty} {name}[{length}]"),
            Field::Aligned(align) => format!("alignas({align}) char {name}"),
            Field::Bits { ty, width, is_named } => format!("{ty} {} : {width}", if is_named { name } else { "" }),
            Field::Object { class, may_overlap: true } => format!("[[no_unique_address]] s{seed}::C{class} {name}"),
            Field::Object { class, may_overlap: false } => format!("s{seed}::C{class} {name}"),
            Field::Objects(class) => format!("s{seed}::C{class} {name}[2]"),
            Field::DataPointer(class) => format!("int s{seed}::C{class}::*{name}"),
            Field::FunctionPointer(class) => format!("void (s{seed}::C{class}::*{name})()"),
        }
    }
}

fn chance(random: &mut Rng, percent: u32) -> bool {
    random.u32(..100) < percent
}
