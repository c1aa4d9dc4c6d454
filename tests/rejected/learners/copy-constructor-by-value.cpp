struct Text { Text(Text other); }; // error
