# yaml-language-server: $schema=schema/course.json
format: 1
id: COURSE_ID  # students' saved work is filed under this, so keep it
title: My course
description: A first lesson, with one cell of each kind. Edit it while `regression-lab serve` runs.
lessons:
  - first-lesson
