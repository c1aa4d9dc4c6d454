//! A program that tells all that it can observe of some hierarchies. Its argument picks the seed to run.

use super::generate::{COVARIANT, FUNCTIONS, Field, Function, Hierarchy, Oracle, RESULTS};

/// Addresses are told as offsets into `arena`, where every object is built.
const PRELUDE: &str = r#"#include <new>
#include <typeinfo>
extern "C" int printf(const char*, ...);
extern "C" int atoi(const char*);
alignas(64) static char arena[3][8192];
static int fuse, next_value;
static void tell(const char* what, long value) { printf("%s %ld\n", what, value); }
static void at(const char* what, const volatile void* place) { tell(what, place ? (const char*)place - arena[0] : -1); }
static void built(const char* what, const void* place) { if (fuse && !--fuse) throw 5; at(what, place); }
void operator delete(void* place, unsigned long size) noexcept { at("freed", place); tell("size", size); }
void operator delete(void* place, unsigned long size, std::align_val_t) noexcept {
    at("aligned", place); tell("size", size);
}
R4 shared_result;
"#;

pub fn source(seeds: &[u64]) -> String {
    let mut text = format!("{RESULTS}{PRELUDE}");
    for &seed in seeds {
        let writer = Writer { hierarchy: Hierarchy::new(seed, Oracle::Gxx), seed };
        let classes = 0..writer.hierarchy.classes.len();
        text += &format!("namespace s{seed} {{\n");
        text.extend(classes.clone().map(|class| writer.class(class)));
        text.extend(classes.clone().map(|class| writer.view(class)));
        text += "void run() {\n";
        text.extend(classes.filter(|&class| !writer.hierarchy.is_abstract(class)).map(|class| writer.exercise(class)));
        text += "}\n}\n";
    }
    let cases: String = seeds.iter().map(|seed| format!("  case {seed}: s{seed}::run(); break;\n")).collect();
    text + &format!("int main(int, char** arguments) {{\n  switch (atoi(arguments[1])) {{\n{cases}  }}\n}}\n")
}

struct Writer {
    hierarchy: Hierarchy,
    seed: u64,
}

impl Writer {
    fn name(&self, class: usize) -> String {
        format!("s{}::C{class}", self.seed)
    }

    /// `fill`, `show` and `probe` reach the fields and the virtual functions of the class and of its bases.
    fn class(&self, index: usize) -> String {
        let class = &self.hierarchy.classes[index];
        let (mut fill, mut show, mut probe) = (String::new(), String::new(), String::new());
        for base in class.bases.iter().filter(|base| self.hierarchy.unique_base(index, base.class).is_some()) {
            let base = format!("static_cast<{}*>(this)->", self.name(base.class));
            fill += &format!("{base}fill(); ");
            show += &format!("{base}show(); ");
            probe += &format!("{base}probe(pure); ");
        }
        for (position, field) in class.fields.iter().enumerate() {
            let (store, load) = field_statements(field, &format!("m{index}_{position}"));
            fill += &store;
            show += &load;
        }
        for function in &class.functions {
            let (name, _, arguments) = FUNCTIONS[function.index];
            let call = if function.index == COVARIANT {
                format!("tell(\"tag\", {name}()->tag)")
            } else {
                format!("{name}({arguments})")
            };
            probe += &format!("if (!(pure & {})) {call}; ", 1 << function.index);
        }
        if self.hierarchy.is_polymorphic(index) {
            probe += "at(typeid(*this).name(), dynamic_cast<void*>(this)); ";
        }
        let mut members =
            format!("  void fill() {{ {fill}}}\n  void show() {{ {show}}}\n  void probe(unsigned pure) {{ {probe}}}\n");
        let pure = self.hierarchy.pure_functions(index);
        if !class.is_plain {
            members += &format!("  C{index}() {{ built(\"C{index}()\", this); probe({pure}); }}\n");
        }
        if !class.is_plain || class.has_virtual_destructor {
            let sharing = if class.has_virtual_destructor { "virtual " } else { "" };
            members += &format!("  {sharing}~C{index}() {{ at(\"~C{index}()\", this); probe({pure}); }}\n");
        }
        self.hierarchy.definition(self.seed, index, &members, |Function { index: function, .. }| {
            let result = if function == COVARIANT { "return &shared_result; " } else { "" };
            format!(" {{ at(\"C{index}::{}\", this); {result}}}", FUNCTIONS[function].0)
        })
    }

    /// Looks at an object through a pointer, so that its complete type is unknown.
    fn view(&self, class: usize) -> String {
        let mut body = format!("at(\"as C{class}\", object);");
        for other in 0..self.hierarchy.classes.len() {
            let is_base = self.hierarchy.subobjects(class).iter().any(|it| it.class() == other);
            if is_base && self.can_convert(class, other) {
                body += &format!(" at(\"up to C{other}\", static_cast<C{other}*>(object));");
            } else if !is_base && self.hierarchy.is_polymorphic(class) {
                body += &format!(" at(\"over to C{other}\", dynamic_cast<C{other}*>(object));");
            }
        }
        format!("void view(C{class}* object) {{ {body} if (object) object->probe(0); }}\n")
    }

    fn can_convert(&self, class: usize, base: usize) -> bool {
        self.hierarchy.unique_base(class, base).is_some() && self.hierarchy.is_public_base(class, base)
    }

    fn exercise(&self, class: usize) -> String {
        let name = format!("C{class}");
        let mut text = format!(
            "  {{ tell(\"{name} size\", sizeof({name})); tell(\"align\", alignof({name}));
    static_assert(sizeof({name}) <= sizeof arena[0]);
    {name}* first = ::new (arena[0]) {name}; first->fill(); first->show(); view(first); view(({name}*)nullptr);
    {name}* copy = ::new (arena[1]) {name}(*first); copy->show(); copy->probe(0); copy->fill();\n"
        );
        let bases: Vec<_> = (0..class).filter(|&base| self.can_convert(class, base)).collect();
        text.extend(bases.iter().map(|&base| self.exercise_base(class, base)));
        text += &format!("    *copy = *first; copy->show(); copy->~{name}();\n");
        match bases.iter().find(|&&base| self.hierarchy.classes[base].has_virtual_destructor) {
            Some(base) => text += &format!("    delete static_cast<C{base}*>(first);\n"),
            None => text += &format!("    first->~{name}();\n"),
        }
        let fuse = 1 + (self.seed as usize + class) % self.hierarchy.subobjects(class).len();
        text + &format!(
            "    fuse = {fuse}; try {{ ::new (arena[2]) {name}; }} \
             catch (int thrown) {{ tell(\"caught\", thrown); }} fuse = 0; }}\n"
        )
    }

    /// Assigns to one base alone, and converts pointers to its members.
    fn exercise_base(&self, class: usize, base: usize) -> String {
        let mut text = format!(
            "    {{ C{base}* base = first; view(base); static_cast<C{base}&>(*copy) = *base; \
             copy->show(); copy->fill();\n"
        );
        let is_virtual = self.hierarchy.unique_base(class, base).is_some_and(|it| it.in_virtual_base);
        let holder = if is_virtual { base } else { class };
        if !is_virtual {
            text += &format!("      at(\"back down\", static_cast<C{class}*>(base));\n");
        }
        let declared = &self.hierarchy.classes[base];
        for (position, field) in declared.fields.iter().enumerate() {
            if let Field::Scalar(ty) = field {
                text += &format!(
                    "      {{ {ty} C{holder}::*member = &C{base}::m{base}_{position}; \
                     at(\"member\", &(first->*member)); }}\n"
                );
            }
        }
        for function in declared.functions.iter().filter(|function| function.index != COVARIANT) {
            let (name, parameters, arguments) = FUNCTIONS[function.index];
            text += &format!(
                "      {{ void (C{holder}::*method)({parameters}) = &C{base}::{name}; \
                 (first->*method)({arguments}); }}\n"
            );
        }
        text + "    }\n"
    }
}

/// How to give a field a new value, and how to tell its place and value.
fn field_statements(field: &Field, name: &str) -> (String, String) {
    let store = |place: &str| format!("{place} = ++next_value % 100; ");
    let load = |place: &str| format!("at(\"{name}\", &{place}); tell(\"=\", {place}); ");
    match *field {
        Field::Scalar(_) | Field::Aligned(_) => (store(name), load(name)),
        Field::Array(_, length) => (store(&format!("{name}[{length} - 1]")), load(&format!("{name}[{length} - 1]"))),
        Field::Bits { is_named: false, .. } => Default::default(),
        Field::Bits { .. } => (store(name), format!("tell(\"{name}\", {name}); ")),
        Field::Object { .. } => (format!("{name}.fill(); "), format!("at(\"{name}\", &{name}); {name}.show(); ")),
        Field::Objects(_) => (format!("{name}[1].fill(); "), format!("at(\"{name}\", {name} + 1); {name}[1].show(); ")),
        Field::DataPointer(_) | Field::FunctionPointer(_) => {
            (format!("{name} = nullptr; "), format!("at(\"{name}\", &{name}); tell(\"null\", !{name}); "))
        }
    }
}
