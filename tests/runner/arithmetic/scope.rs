//! What a random program has declared so far.

use fastrand::Rng;

pub const INTEGERS: [&str; 10] =
    ["int", "unsigned", "int", "unsigned", "long", "u64", "short", "unsigned short", "signed char", "unsigned char"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Integer(&'static str),
    /// An `unsigned` that cannot be referred to.
    BitField,
    /// By its number.
    Record(usize),
}

/// Something that can be read and assigned.
#[derive(Clone)]
pub struct Place {
    pub text: String,
    pub kind: Kind,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub result: Kind,
    /// With whether each is a reference.
    pub parameters: Vec<(Kind, bool)>,
    /// A bound on the statements that one call executes.
    pub cost: u32,
}

pub struct Generator {
    pub random: Rng,
    /// The members of each record, as suffixes such as `.m0[1]`.
    pub records: Vec<Vec<Place>>,
    pub functions: Vec<Function>,
    pub places: Vec<Place>,
    /// Of the loops around the statement being written.
    pub counters: Vec<String>,
    /// What the function being written has cost so far.
    pub cost: u32,
    names: u32,
}

impl Kind {
    pub fn spelling(self) -> String {
        match self {
            Kind::Integer(name) => name.to_owned(),
            Kind::BitField => "unsigned".to_owned(),
            Kind::Record(number) => format!("R{number}"),
        }
    }
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let (records, functions, places, counters) = Default::default();
        Self { random: Rng::with_seed(seed), records, functions, places, counters, cost: 0, names: 0 }
    }

    pub fn chance(&mut self, one_in: u32) -> bool {
        self.random.u32(..one_in) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    pub fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    pub fn kind(&mut self) -> Kind {
        if self.records.is_empty() || !self.chance(3) {
            return Kind::Integer(self.pick(&INTEGERS));
        }
        Kind::Record(self.random.usize(..self.records.len()))
    }

    /// A place and all its members.
    pub fn parts(&self, text: &str, kind: Kind) -> Vec<Place> {
        let members = if let Kind::Record(number) = kind { self.records[number].as_slice() } else { &[] };
        let members = members.iter().map(|member| Place { text: format!("{text}{}", member.text), kind: member.kind });
        [Place { text: text.to_owned(), kind }].into_iter().chain(members).collect()
    }

    pub fn declare(&mut self, text: &str, kind: Kind) {
        self.places.extend(self.parts(text, kind));
    }

    /// Prefers what was declared last. There is a global of every kind that can be asked for.
    pub fn place_where(&mut self, accepts: impl Fn(Kind) -> bool) -> Place {
        let fitting: Vec<_> = self.places.iter().filter(|place| accepts(place.kind)).collect();
        let first = if self.random.u8(..4) == 0 { 0 } else { fitting.len().saturating_sub(10) };
        let Place { text, kind } = fitting[self.random.usize(first..fitting.len())];
        let index = self.random.choice(&self.counters).map_or("selector", String::as_str);
        Place { text: text.replace("selector", index), kind: *kind }
    }

    pub fn place_of(&mut self, kind: Kind) -> String {
        self.place_where(|other| other == kind).text
    }

    pub fn scalar_place(&mut self) -> Place {
        self.place_where(|kind| !matches!(kind, Kind::Record(_)))
    }
}
