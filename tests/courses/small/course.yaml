id: small
title: A small course
description: For the tests.
lessons: [first, second]
