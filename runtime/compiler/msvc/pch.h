// The newer name of "stdafx.h". Visual Studio leaves it empty.
