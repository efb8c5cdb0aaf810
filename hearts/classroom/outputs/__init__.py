"""What grading writes: pages, spreadsheets, and the files that go back to Moodle."""
