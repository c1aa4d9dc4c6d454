//! Random statements, and the records and functions that they use.

use super::scope::{Function, Generator, INTEGERS, Kind, Place};

/// Keeps a program's run short however its calls and loops nest.
const COST_LIMIT: u32 = 3000;
const MAXIMUM_ROUNDS: u32 = 4;
/// Within a loop, `selector` gives way to a counter.
const INDICES: [&str; 5] = ["0", "1", "2", "selector % 3", "selector % 3"];
/// Into the prelude's `table`, for a counter `I` and a number `W` below 8.
const TABLE_INDICES: [&str; 5] = ["I + 1", "I * W", "W * 4 + I", "(4 - I) * W + 2", "40 - 3L * I - W"];

/// Where a statement stands.
#[derive(Clone, Copy)]
struct Position {
    result: Kind,
    depth: u32,
    /// How often it may run in one call of its function.
    repeats: u32,
    in_loop: bool,
}

impl Generator {
    /// Defines `run()`, which calls each function and mixes every global into the digest.
    pub fn program(seed: u64) -> String {
        let mut generator = Generator::new(seed);
        let mut text = String::new();
        INTEGERS[2..].iter().for_each(|&ty| text += &generator.global(Kind::Integer(ty)));
        for number in 0..generator.random.usize(1..4) {
            text += &generator.record(number);
            text += &generator.global(Kind::Record(number));
        }
        (0..generator.random.usize(2..7)).for_each(|_| text += &generator.function());

        text += "void run() {\n";
        for function in generator.functions.clone() {
            text += &format!("try {{ {} }} catch (unsigned thrown) {{ mix(thrown); }}\n", generator.call(&function));
        }
        text + &observe(&generator.places) + "\nfor (unsigned& cell : table) mix(cell), cell = 0;\n}\n"
    }

    fn global(&mut self, kind: Kind) -> String {
        let (name, number) = (self.name("g"), self.random.u64(..));
        self.declare(&name, kind);
        match kind {
            Kind::Record(record) => format!("R{record} {name} = make{record}({number}ull);\n"),
            _ => format!("{0} {name} = ({0}){number}ull;\n", kind.spelling()),
        }
    }

    fn record(&mut self, number: usize) -> String {
        let (mut members, mut text) = (Vec::new(), format!("struct R{number} {{\n"));
        for index in 0..self.random.usize(1..5) {
            let kind = if self.chance(10) { Kind::BitField } else { self.kind() };
            let (suffix, elements): (_, &[&str]) = match kind {
                Kind::BitField => (format!(" : {}", self.random.u8(1..31)), &[""]),
                Kind::Integer(_) if self.chance(6) => ("[2]".to_owned(), &["[0]", "[1]", "[selector & 1]"]),
                _ => (String::new(), &[""]),
            };
            text += &format!("{} m{index}{suffix};\n", kind.spelling());
            members.extend(elements.iter().flat_map(|element| self.parts(&format!(".m{index}{element}"), kind)));
        }
        let scalars: Vec<_> = members.iter().filter(|it| !matches!(it.kind, Kind::Record(_))).cloned().collect();
        let changed = self.pick(&scalars).text;
        text += &format!(
            "R{number} with(u64 x) const {{ R{number} copy = *this; copy{changed} ^= x; return copy; }}\n}};\n"
        );
        let fill: String = scalars.iter().map(|member| format!(" made{} = x = x * 5 + 1;", member.text)).collect();
        self.records.push(members);
        text + &format!("inline R{number} make{number}(u64 x) {{ R{number} made;{fill} return made; }}\n")
    }

    fn function(&mut self) -> String {
        let (outer, name, result) = (self.places.len(), self.name("f"), self.kind());
        let parameters: Vec<_> = (0..self.random.usize(..5)).map(|_| (self.kind(), self.chance(2))).collect();
        let mut list = Vec::new();
        for &(kind, is_reference) in &parameters {
            let name = self.name("p");
            self.declare(&name, kind);
            list.push(format!("{}{} {name}", kind.spelling(), if is_reference { "&" } else { "" }));
        }
        self.cost = 1;
        let position = Position { result, depth: self.random.u32(..4), repeats: 1, in_loop: false };
        let statements = self.statements(position);
        let body =
            format!("double level = 1, drift = selector;\n{statements}mix((long)level);\n{}\n", self.leave(result));
        self.places.truncate(outer);
        let prefix = self.pick(&["", "static ", "inline ", "inline ", "__attribute__((noinline)) "]);
        let text = format!("{prefix}{} {name}({}) {{\n{body}}}\n", result.spelling(), list.join(", "));
        self.functions.push(Function { name, result, parameters, cost: self.cost });
        text
    }

    /// The cast forbids NRVO, which a destructor that changes the variable could observe.
    fn leave(&mut self, result: Kind) -> String {
        format!("return static_cast<{}>({});", result.spelling(), self.value(result))
    }

    fn statements(&mut self, position: Position) -> String {
        (0..self.random.usize(1..6)).map(|_| self.statement(position) + "\n").collect()
    }

    fn block(&mut self, position: Position) -> String {
        let outer = self.places.len();
        let mut text = self.statements(Position { depth: position.depth - 1, ..position });
        let locals = self.places.split_off(outer);
        if self.chance(2) {
            text += &observe(&locals);
        }
        format!("{{\n{text}}}")
    }

    fn statement(&mut self, position: Position) -> String {
        self.cost += position.repeats;
        let condition = self.integer(2);
        match self.random.u8(..if position.depth == 0 { 16 } else { 25 }) {
            0..4 => self.declaration(),
            4..9 => self.assignment(),
            9 => format!("mix({condition});"),
            10 => self.object(),
            11 if position.in_loop => format!("if ({condition}) {};", self.pick(&["break", "continue"])),
            11 => format!("if ({condition} % 4 == 1) {}", self.leave(position.result)),
            12 if self.chance(3) => format!("if ({condition} % 8 == 3) throw (unsigned){};", self.integer(1)),
            12..16 => match self.random.choice(&self.functions).cloned() {
                Some(callee) if self.cost + position.repeats * callee.cost < COST_LIMIT => {
                    self.cost += position.repeats * callee.cost;
                    self.call(&callee)
                }
                _ => self.assignment(),
            },
            16 => format!("if ({condition}) {}", self.block(position)),
            17 => format!("if ({condition}) {} else {}", self.block(position), self.block(position)),
            18 | 19 | 22 | 23 => self.repetition(position),
            20 => self.switch(&condition, position),
            21 => format!(
                "try {} catch (unsigned thrown) {{ mix(thrown); {} }}",
                self.block(position),
                self.block(position)
            ),
            _ => {
                let (label, first, second) = (self.name("skip"), self.block(position), self.block(position));
                format!("{{ {first} if ({condition}) goto {label}; {second} }} {label}:;")
            }
        }
    }

    fn declaration(&mut self) -> String {
        let (name, kind) = (self.name("v"), self.kind());
        let (ty, first, second) = (kind.spelling(), self.place_of(kind), self.place_of(kind));
        let (text, place) = match self.random.u8(..8) {
            0 => (format!("{ty}& {name} = {first};"), name),
            1 => (format!("{ty}* {name} = {} ? &{first} : &{second};", self.integer(1)), format!("(*{name})")),
            2 => (format!("auto {name} = [&]() -> {ty}& {{ return {first}; }};"), format!("{name}()")),
            3 => (format!("{ty} {name}[3] = {{{first}, {second}}};"), format!("{name}[{}]", self.pick(&INDICES))),
            _ => (format!("{ty} {name} = {};", self.value(kind)), name),
        };
        self.declare(&place, kind);
        text
    }

    fn assignment(&mut self) -> String {
        let (kind, scalar, wrapping) =
            (self.kind(), self.scalar_place().text, self.place_of(Kind::Integer("unsigned")));
        let (first, second, operand) = (self.place_of(kind), self.place_of(kind), self.integer(2));
        match self.random.u8(..14) {
            12 => format!("level = level / 2 + drift * (short){operand};"),
            13 => format!("drift = (signed char){operand} < level ? drift / 4 : (long)level % 3;"),
            0 => format!("exchange({first}, {second});"),
            1 => format!("{{ auto copy = {second}; memcpy(&{first}, &copy, sizeof copy); }}"),
            2 => format!("{scalar} {} (u64){operand};", self.pick(&["+=", "-=", "*=", "^=", "|=", "&="])),
            3 => format!("mix({wrapping}++ % 3 && --{wrapping} % 2 ? {scalar} = {operand} : ({wrapping} >>= 1, 0));"),
            4 if matches!(kind, Kind::Integer(_)) => format!("((unsigned char*)&{first})[0] ^= {operand};"),
            5..8 => format!("{first} = {};", self.value(kind)),
            _ => format!("{scalar} = {operand};"),
        }
    }

    fn object(&mut self) -> String {
        let (name, number, operand) = (self.name("o"), self.random.u8(..), self.integer(1));
        let (watched, class) = (self.place_of(Kind::Integer("unsigned")), self.pick(&["Rule", "Sum", "Both"]));
        match self.random.u8(..5) {
            0 | 1 => format!("Guard {name}({watched}, {number});"),
            2 => format!("mix({operand} ? Guard({watched}, {number}).id : 0);"),
            3 => format!("{class} {name}({number}); mix(use({name}, {operand}));"),
            _ => format!("{{ Rule* {name} = new {class}({number}); mix({name}->apply({operand})); delete {name}; }}"),
        }
    }

    fn call(&mut self, callee: &Function) -> String {
        let argument = |&(kind, is_reference)| if is_reference { self.place_of(kind) } else { self.value(kind) };
        let arguments: Vec<_> = callee.parameters.iter().map(argument).collect();
        // The destination is named after the call, since finding it may read what the callee changes.
        format!(
            "{{ auto result = {}({}); {} = result; }}",
            callee.name,
            arguments.join(", "),
            self.place_of(callee.result)
        )
    }

    fn repetition(&mut self, position: Position) -> String {
        let bound = if self.chance(2) { self.integer(1) } else { self.random.u8(..).to_string() };
        let (counter, limit) = (self.name("i"), format!("(int)({bound} & {})", MAXIMUM_ROUNDS - 1));
        self.counters.push(counter.clone());
        let inside = Position { repeats: position.repeats * MAXIMUM_ROUNDS, in_loop: true, ..position };
        let body = if self.chance(2) { self.block(inside) } else { self.tight_block() };
        self.counters.pop();
        match self.random.u8(..3) {
            0 => format!("for (int {counter} = 0; {counter} <= {limit}; ++{counter}) {body}"),
            1 => format!("int {counter} = 0; while ({counter}++ <= {limit}) {body}"),
            _ => format!("int {counter} = 0; do {body} while (++{counter} < {limit});"),
        }
    }

    /// Without calls, which would keep the optimiser from most of what it does to loops.
    fn tight_block(&mut self) -> String {
        let counter = self.counters.last().cloned().unwrap_or_default();
        let statement = |_| match self.random.u8(..9) {
            8 => {
                let (index, width) = (self.pick(&TABLE_INDICES).replace('I', &counter), self.integer(0));
                format!(
                    "table[{}] += (unsigned){};\n",
                    index.replace('W', &format!("(int)({width} & 7)")),
                    self.integer(1)
                )
            }
            0 => format!("if ({}) {};\n", self.integer(1), self.pick(&["break", "continue"])),
            1 => format!("if ({}) {{ {} break; }}\n", self.integer(1), self.assignment()),
            2 => format!("if ({}) {}\n", self.integer(1), self.assignment()),
            _ => self.assignment() + "\n",
        };
        format!("{{\n{}}}", (0..3).map(statement).collect::<String>())
    }

    fn switch(&mut self, value: &str, position: Position) -> String {
        let mut text = format!("switch ((signed char){value} % 5) {{\n");
        for label in ["case 0", "case -1", "case 1", "default", "case 2", "case 4"] {
            if self.chance(2) {
                text += &format!("{label}: {} {}\n", self.block(position), self.pick(&["", "break;"]));
            }
        }
        text + "}"
    }
}

fn observe(places: &[Place]) -> String {
    let scalars = places.iter().filter(|place| !matches!(place.kind, Kind::Record(_)));
    scalars.map(|place| format!("mix({}); ", place.text)).collect()
}
