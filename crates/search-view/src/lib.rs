//! Tables, pictures and step-through pages from statewalk's reports.
