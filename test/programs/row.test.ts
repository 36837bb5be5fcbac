import { expect, it } from "vitest";
import { mentionsPort } from "../../src/programs/known/row";

it.each(["80", "--port=80", "0.0.0.0:80", "listen 80;", "-p80", "It serves on 80."])("finds port 80 in %s", (text) => {
  expect(mentionsPort(text, 80)).toBe(true);
});

it.each(["8080", "801", "10.0.0.80", "80.1.2.3", "v1.80", "80ab12"])("does not find port 80 in %s", (text) => {
  expect(mentionsPort(text, 80)).toBe(false);
});
