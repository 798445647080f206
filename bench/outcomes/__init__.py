"""Whose edits make the better agent: Stet's, LangMem's or GEPA's. It needs real models, so it is no part of CI."""
