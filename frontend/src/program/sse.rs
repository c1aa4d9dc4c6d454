//! The instructions of SSE and SSE2 that no operator on vectors gives, under the names of GCC's `__builtin_ia32_`s.

macro_rules! operations {
    ($($operation:ident = $name:literal $signature:literal,)*) => {
        /// The additions and subtractions saturate.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum SseOperation { $($operation,)* }

        impl SseOperation {
            pub fn named(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$operation),)* _ => None }
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$operation => $name,)* }
            }

            /// The result, then the operands. A small letter is a vector of `f`loats, `d`oubles, `b`ytes, `w` shorts,
            /// `i`nts or `q` long longs. The others are `V`oid, `I`nt, `U`nsigned, `L`ong long, `T` unsigned long long
            /// and `P`ointer.
            pub fn signature(self) -> &'static str {
                match self { $(Self::$operation => $signature,)* }
            }
        }
    };
}

operations! {
    SqrtFloats = "sqrtps" "ff",
    SqrtDoubles = "sqrtpd" "dd",
    Reciprocals = "rcpps" "ff",
    ReciprocalRoots = "rsqrtps" "ff",
    MinFloats = "minps" "fff",
    MaxFloats = "maxps" "fff",
    MinDoubles = "minpd" "ddd",
    MaxDoubles = "maxpd" "ddd",
    MinBytes = "pminub128" "bbb",
    MaxBytes = "pmaxub128" "bbb",
    MinShorts = "pminsw128" "www",
    MaxShorts = "pmaxsw128" "www",
    SignsOfBytes = "pmovmskb128" "Ib",
    SignsOfFloats = "movmskps" "If",
    SignsOfDoubles = "movmskpd" "Id",
    AddBytes = "paddsb128" "bbb",
    AddShorts = "paddsw128" "www",
    AddUnsignedBytes = "paddusb128" "bbb",
    AddUnsignedShorts = "paddusw128" "www",
    SubtractBytes = "psubsb128" "bbb",
    SubtractShorts = "psubsw128" "www",
    SubtractUnsignedBytes = "psubusb128" "bbb",
    SubtractUnsignedShorts = "psubusw128" "www",
    AverageBytes = "pavgb128" "bbb",
    AverageShorts = "pavgw128" "www",
    PackShorts = "packsswb128" "bww",
    PackInts = "packssdw128" "wii",
    PackUnsignedShorts = "packuswb128" "bww",
    MultiplyAndAdd = "pmaddwd128" "iww",
    MultiplyHigh = "pmulhw128" "www",
    MultiplyHighUnsigned = "pmulhuw128" "www",
    MultiplyEvenInts = "pmuludq128" "qii",
    SumDifferences = "psadbw128" "qbb",
    IntsToFloats = "cvtdq2ps" "fi",
    IntsToDoubles = "cvtdq2pd" "di",
    FloatsToDoubles = "cvtps2pd" "df",
    DoublesToFloats = "cvtpd2ps" "fd",
    RoundFloats = "cvtps2dq" "if",
    RoundDoubles = "cvtpd2dq" "id",
    TruncateFloats = "cvttps2dq" "if",
    TruncateDoubles = "cvttpd2dq" "id",
    RoundFloat = "cvtss2si" "If",
    RoundFloatToLong = "cvtss2si64" "Lf",
    RoundDouble = "cvtsd2si" "Id",
    RoundDoubleToLong = "cvtsd2si64" "Ld",
    TruncateFloat = "cvttss2si" "If",
    TruncateFloatToLong = "cvttss2si64" "Lf",
    TruncateDouble = "cvttsd2si" "Id",
    TruncateDoubleToLong = "cvttsd2si64" "Ld",
    ReadControl = "stmxcsr" "U",
    WriteControl = "ldmxcsr" "VU",
    ReadTimeStamp = "rdtsc" "T",
    Pause = "pause" "V",
    FlushLine = "clflush" "VP",
    LoadFence = "lfence" "V",
}

impl SseOperation {
    /// Whether it only computes its result.
    pub fn is_pure(self) -> bool {
        self.signature().contains(char::is_lowercase)
    }
}
